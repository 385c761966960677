using System.Collections.Generic;
using System.Diagnostics;

namespace UnityEngine.Assertions;

/// <summary>A false assertion throws, as in the Editor and in a development build.</summary>
public static class Assert
{
    private const float Tolerance = 0.00001f;

    /// <summary>If false, a false assertion is only logged.</summary>
    public static bool raiseExceptions { get; set; } = true;

    [Conditional("UNITY_ASSERTIONS")]
    public static void IsTrue(bool condition, string? message = null) => Require(condition, "true", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void IsFalse(bool condition, string? message = null) => Require(!condition, "false", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void IsNull<T>(T? value, string? message = null)
        where T : class => Require(IsMissing(value), "null", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void IsNotNull<T>(T? value, string? message = null)
        where T : class => Require(!IsMissing(value), "other than null", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void AreEqual<T>(
        T expected, T actual, string? message = null, IEqualityComparer<T>? comparer = null) =>
        Require(Same(expected, actual, comparer), $"{expected}, and it was {actual}", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void AreNotEqual<T>(
        T expected, T actual, string? message = null, IEqualityComparer<T>? comparer = null) =>
        Require(!Same(expected, actual, comparer), $"other than {expected}", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void AreApproximatelyEqual(float expected, float actual, string? message = null) =>
        Require(Mathf.Abs(expected - actual) <= Tolerance, $"about {expected}, and it was {actual}", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void AreApproximatelyEqual(float expected, float actual, float tolerance, string? message = null) =>
        Require(Mathf.Abs(expected - actual) <= tolerance, $"about {expected}, and it was {actual}", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void AreNotApproximatelyEqual(float expected, float actual, string? message = null) =>
        Require(Mathf.Abs(expected - actual) > Tolerance, $"far from {expected}", message);

    [Conditional("UNITY_ASSERTIONS")]
    public static void AreNotApproximatelyEqual(
        float expected, float actual, float tolerance, string? message = null) =>
        Require(Mathf.Abs(expected - actual) > tolerance, $"far from {expected}", message);

    private static bool IsMissing(object? value) => value is null or Object { IsDestroyed: true };

    private static bool Same<T>(T expected, T actual, IEqualityComparer<T>? comparer) =>
        (comparer ?? EqualityComparer<T>.Default).Equals(expected, actual);

    private static void Require(bool holds, string expected, string? message)
    {
        if (holds)
        {
            return;
        }

        var failure = new AssertionException($"Assertion failure. The value should be {expected}.", message);
        if (raiseExceptions)
        {
            throw failure;
        }

        Debug.Log(failure.Message);
    }
}
