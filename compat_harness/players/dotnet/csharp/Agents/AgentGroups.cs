using System;
using System.Collections.Generic;

namespace CompatHarness.Agents;

/// <summary>Keeps one of the package's groups for each name.</summary>
internal static class AgentGroups
{
#if HAS_SimpleMultiAgentGroup
    private static readonly Dictionary<string, SimpleMultiAgentGroup> s_ByName = [];

    /// <summary>Adds the agent to the group, and returns a function that rewards the whole group.</summary>
    public static Action<float> Join(Agent agent, string name)
    {
        if (!s_ByName.TryGetValue(name, out var group))
        {
            group = new SimpleMultiAgentGroup();
            s_ByName[name] = group;
        }

        group.RegisterAgent(agent);
        return group.AddGroupReward;
    }
#else
    public static Action<float> Join(Agent agent, string name) =>
        throw Gap.Reached("a SimpleMultiAgentGroup from this package", $"the group {name}");
#endif
}
