using System;
using System.Linq;

namespace CompatHarness.Echo;

/// <summary>Sends stats, raw bytes and typed messages on some steps, and reads the raw bytes that came.</summary>
internal sealed class Channels
{
    private const string RawBytes = "raw bytes";

#if HAS_RawBytesChannel_New_Guid
    private readonly RawBytesChannel _raw = new(new Guid("0b7c1d52-6a3e-4f19-8c44-d2e5a7f09b61"));
#elif HAS_RawBytesChannel
    private readonly RawBytesChannel _raw = new(7);
#endif
#if HAS_SideChannel_OnMessageReceived_IncomingMessage && HAS_OutgoingMessage
    private readonly TypedChannel _typed = new();
#endif
    private readonly FreeProperties _properties = new();

    public void Open()
    {
#if HAS_RawBytesChannel
        Register(_raw);
#endif
#if HAS_SideChannel_OnMessageReceived_IncomingMessage && HAS_OutgoingMessage
        Register(_typed);
#endif
        _properties.Open();
    }

    public void Exchange()
    {
        if (Features.BothHave(RawBytes))
        {
            ExchangeRawBytes();
        }

        if (Features.BothHave(FreeProperties.Feature))
        {
            _properties.Exchange();
        }

        if (Ledger.Step % 6 == 2 && Features.BothHave("stats"))
        {
            SendStats();
        }

#if HAS_SideChannel_OnMessageReceived_IncomingMessage && HAS_OutgoingMessage
        if (Ledger.Step % 9 == 4 && Features.BothHave(TypedChannel.Feature))
        {
            _typed.Send();
        }
#endif
    }

#if HAS_SideChannel
    public static void Register(SideChannel channel)
    {
#if HAS_SideChannelManager
        SideChannelManager.RegisterSideChannel(channel);
#elif HAS_SideChannelsManager
        SideChannelsManager.RegisterSideChannel(channel);
#elif HAS_Academy_RegisterSideChannel
        Academy.Instance.RegisterSideChannel(channel);
#elif HAS_Academy_Communicator
        UnityEngine.Object.FindObjectOfType<Academy>()!.Communicator?.RegisterSideChannel(channel);
#endif
    }
#endif

    private static void SendStats()
    {
#if HAS_StatsRecorder || (HAS_StatsSideChannel_AddStat && HAS_Academy_GetSideChannel)
        Record(StatAggregationMethod.Average, "AVERAGE", 0);
        Record(StatAggregationMethod.MostRecent, "MOST_RECENT", 1);
#if HAS_StatAggregationMethod_Sum
        if (Features.BothHave("summed stats"))
        {
            Record(StatAggregationMethod.Sum, "SUM", 2);
        }
#endif
#if HAS_StatAggregationMethod_Histogram
        if (Features.BothHave("histograms"))
        {
            Record(StatAggregationMethod.Histogram, "HISTOGRAM", 3);
        }
#endif

        static void Record(StatAggregationMethod method, string nameInPython, int index)
        {
            // Each way to aggregate gets each edge in turn, and then ordinary numbers.
            var turn = Ledger.Step / 6;
            var value = turn < Values.Edges.Length ? Values.Edges[turn] : Values.Number(Ledger.Step, index);
            var key = $"Echo/Stat {index}";
            Ledger.Sent("stats", key, new object[] { value, nameInPython });
#if HAS_StatsRecorder
            Academy.Instance.StatsRecorder.Add(key, value, method);
#else
            Academy.Instance.GetSideChannel<StatsSideChannel>()?.AddStat(key, value, method);
#endif
        }
#endif
    }

    private void ExchangeRawBytes()
    {
#if HAS_RawBytesChannel
        foreach (var message in _raw.GetAndClearReceivedMessages())
        {
            Ledger.Received(RawBytes, "message", Convert.ToHexStringLower(message));
        }

        // Two in one step, and one too long for a length of one byte.
        int[] lengths = Ledger.Step % 10 == 3 ? [Ledger.Step, 300] : [];
        foreach (var length in lengths)
        {
            byte[] message = [.. Enumerable.Range(0, length).Select(index => (byte)Values.Whole(Ledger.Step, index))];
            Ledger.Sent(RawBytes, "message", Convert.ToHexStringLower(message));
            _raw.SendRawBytes(message);
        }
#endif
    }
}
