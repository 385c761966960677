namespace Google.Protobuf;

/// <summary>What a message's <c>ToString</c> gives. It shows the class and the bytes, not each field.</summary>
public static class JsonFormatter
{
    public static string ToDiagnosticString(IMessage message) =>
        $"{{ \"@type\": \"{message.Descriptor.FullName}\", \"@value\": \"{message.ToByteString().ToBase64()}\" }}";
}
