using System;

namespace CompatHarness;

/// <summary>Takes the place of an attribute that the stand-ins lack.</summary>
[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public sealed class DroppedAttribute : Attribute
{
}
