#if HAS_SideChannel_OnMessageReceived_IncomingMessage && HAS_OutgoingMessage
using System;

namespace CompatHarness.Echo;

/// <summary>A side channel as a user would write one. Each message holds one value of every type.</summary>
internal sealed class TypedChannel : SideChannel
{
    public const string Feature = "typed messages";

    public TypedChannel() => ChannelId = new Guid("5e2f8a90-13c7-4b6d-a1f8-7c3d9e04b2a5");

    public void Send()
    {
        var step = Ledger.Step;
        var (flag, whole, number) = (step % 2 == 0, -Values.Whole(step, 0), Values.Number(step, 1));
        var (text, list) = ($"From C# at step {step}", Values.Numbers(step, 1, 3));
        if (step % 4 == 1)
        {
            (whole, number, text, list) = (step < 30 ? 0 : int.MinValue, step < 30 ? 0 : -Values.Huge, "", []);
        }

        Ledger.Sent(Feature, "message", new object[] { flag, whole, number, text, list });

        using var message = new OutgoingMessage();
        message.WriteBoolean(flag);
        message.WriteInt32(whole);
        message.WriteFloat32(number);
        message.WriteString(text);
        message.WriteFloatList(list);
        QueueMessageToSend(message);
    }

#if PROTECTED_SideChannel_OnMessageReceived
    protected override void OnMessageReceived(IncomingMessage message)
#else
    public override void OnMessageReceived(IncomingMessage message)
#endif
    {
        object?[] values =
        [
            message.ReadBoolean(),
            message.ReadInt32(),
            message.ReadFloat32(),
            message.ReadString(),
            message.ReadFloatList(),
        ];
        Ledger.Received(Feature, "message", values, justNow: true);
    }
}
#endif
