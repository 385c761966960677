using System;

namespace UnityEngine.Assertions;

public class AssertionException(string message, string? userMessage) : Exception($"{userMessage} {message}".Trim());
