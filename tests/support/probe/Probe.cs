using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using Google.Protobuf;
using Google.Protobuf.Collections;
using Google.Protobuf.WellKnownTypes;
using Grpc.Core;
using Unity.MLAgents.CommunicatorObjects;

namespace Probe;

/// <summary>Runs one of its public methods for each line of JSON that it reads, and prints the result as a line.</summary>
internal static class Probe
{
    private static readonly Dictionary<string, Client> Clients = new();

    public static JsonNode? Read(string type, byte[] data) => Values.ToJson(Parse(type, data));

    public static byte[] Write(string type, JsonObject fields) => Values.Fill(Create(type), fields).ToByteArray();

    public static byte[] Copy(string type, byte[] data) => Parse(type, data).ToByteArray();

    public static byte[] CopyDelimited(byte[] data, int count)
    {
        var input = new MemoryStream(data);
        var output = new MemoryStream();
        for (var copied = 0; copied < count; copied++)
        {
            Everything.Parser.ParseDelimitedFrom(input).WriteDelimitedTo(output);
        }

        return output.ToArray();
    }

    public static string[] Names() =>
        [Everything.Descriptor.FullName, UnityRLOutputProto.Types.ListAgentInfoProto.Descriptor.FullName];

    public static bool HoldsHeader(byte[] data) => Any.Parser.ParseFrom(data).Is(HeaderProto.Descriptor);

    public static byte[] RepackHeader(byte[] data) =>
        Any.Pack(Any.Parser.ParseFrom(data).Unpack<HeaderProto>()).ToByteArray();

    public static void AddNullItem() => new RepeatedField<string?>().Add((string?)null);

    public static void AddNullValue() => new MapField<int, string?>().Add(1, null);

    public static void AddKeyTwice() => _ = new MapField<int, int> { { 1, 1 }, { 1, 2 } };

    /// <summary>Whether each collection equals its clone, and whether it still does once the clone's item changes.</summary>
    public static bool[] CompareClones()
    {
        var list = new RepeatedField<HeaderProto> { new HeaderProto() };
        var map = new MapField<int, HeaderProto> { { 1, new HeaderProto() } };
        var (listClone, mapClone) = (list.Clone(), map.Clone());
        bool[] before = [list.Equals(listClone), map.Equals(mapClone)];
        listClone[0].Status = 400;
        mapClone[1].Status = 400;
        return [.. before, list.Equals(listClone), map.Equals(mapClone)];
    }

    public static byte[] Call(string target, string method, byte[] request, double? seconds)
    {
        if (!Clients.TryGetValue(target, out var client))
        {
            client = Clients[target] = new Client(new Channel(target, ChannelCredentials.Insecure));
        }

        var deadline = seconds is { } given ? DateTime.UtcNow.AddSeconds(given) : (DateTime?)null;
        return client.Call(method, request, new CallOptions(deadline: deadline));
    }

    public static void ShutDown(string target) => Clients[target].Channel.ShutdownAsync().Wait();

    private static IMessage Create(string type) => (IMessage)Activator.CreateInstance(
        typeof(Probe).Assembly.GetTypes().Single(candidate => candidate.Name == type))!;

    private static IMessage Parse(string type, byte[] data)
    {
        var message = Create(type);
        message.MergeFrom(data);
        return message;
    }

    private static void Main()
    {
        while (Console.ReadLine() is { } line)
        {
            Console.WriteLine(Answer(JsonNode.Parse(line)!.AsArray()).ToJsonString());
        }
    }

    private static JsonObject Answer(JsonArray question)
    {
        var method = typeof(Probe).GetMethod((string)question[0]!)!;
        var arguments = method.GetParameters().Select(each => question[each.Position + 1].Deserialize(each.ParameterType));
        try
        {
            return new() { ["result"] = JsonSerializer.SerializeToNode(method.Invoke(null, arguments.ToArray())) };
        }
        catch (System.Reflection.TargetInvocationException wrapper)
        {
            var error = wrapper.InnerException!;
            return error is RpcException rpc
                ? new() { ["error"] = $"{rpc.StatusCode}: {rpc.Status.Detail}" }
                : new() { ["error"] = $"{error.GetType().Name}: {error.Message}" };
        }
    }
}
