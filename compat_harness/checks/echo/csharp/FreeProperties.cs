namespace CompatHarness.Echo;

/// <summary>Uses a FloatPropertiesChannel both ways. Before Release 1 that channel carried the parameters.</summary>
internal sealed class FreeProperties
{
    public const string Feature = "float properties of the user's own";

#if HAS_Academy_EnvironmentParameters && HAS_FloatPropertiesChannel_Set && HAS_FloatPropertiesChannel_GetWithDefault
    private readonly FloatPropertiesChannel _channel = new();
    private float _last;

    public void Open() => Channels.Register(_channel);

    public void Exchange()
    {
        var received = _channel.GetWithDefault("from Python", 0);
        if (received != _last)
        {
            _last = received;
            Ledger.Received(Feature, "from Python", received);
        }

        if (Ledger.Step % 8 == 5)
        {
            var value = -Ledger.Step - 0.25f;
            Ledger.Sent(Feature, "from C#", value);
            _channel.Set("from C#", value);
        }
    }
#else
    public void Open()
    {
    }

    public void Exchange()
    {
    }
#endif
}
