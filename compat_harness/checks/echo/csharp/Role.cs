using System;

namespace CompatHarness.Echo;

/// <summary>What one agent is, and on which steps it does what. The scene file fills it in.</summary>
[Serializable]
public sealed class Role
{
    public int number;
    public string behavior = "";
    public int team;
    public int continuous;

    /// <summary>Zero for an agent that asks for each decision itself.</summary>
    public int period;
    public bool repeats;
    public int maxSteps;
    public int stacks;
    public bool observables;
    public int group;
    public string[] needs = [];
    public int[] joins = [];
    public int[] leaves = [];
    public int[] ends = [];

    /// <summary>Further ends, for a package that updates an agent's sensors for its last observation.</summary>
    public int[] sensorEnds = [];
    public int[] interruptions = [];
}
