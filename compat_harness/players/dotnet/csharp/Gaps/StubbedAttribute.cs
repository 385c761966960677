using System;

namespace CompatHarness;

/// <summary>Marks a placeholder type, or a constant whose value the stand-ins lack.</summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Interface | AttributeTargets.Property)]
public sealed class StubbedAttribute : Attribute
{
}
