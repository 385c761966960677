using System;
using System.Collections.Generic;
using System.Linq;

namespace CompatHarness.Echo;

/// <summary>Rewards and ends the agents that belong to a group, through the group.</summary>
internal sealed class Groups
{
#if HAS_SimpleMultiAgentGroup
    private const int EndsAt = 12;
    private const int InterruptedAt = 35;

    private readonly Dictionary<int, SimpleMultiAgentGroup> _groups = [];
    private readonly List<EchoAgent> _members = [];

    public void Register(EchoAgent agent)
    {
        if (agent.role.group == 0)
        {
            return;
        }

        if (!_groups.TryGetValue(agent.role.group, out var group))
        {
            group = new SimpleMultiAgentGroup();
            _groups[agent.role.group] = group;
        }

        group.RegisterAgent(agent);
        _members.Add(agent);
        Ledger.Write("grouped", new { agent = agent.role.number, group = agent.role.group, id = group.GetId() });
    }

    public void Prepare()
    {
        foreach (var (number, group) in _groups)
        {
            var members = _members.Where(agent => agent.role.group == number && agent.isActiveAndEnabled);
            int[] agents = [.. members.Select(agent => agent.role.number)];
            var value = Values.Number(Ledger.Step, number);
            var isSet = Ledger.Step % 5 == 0;
            Ledger.Write("rewarded", new { agents, how = isSet ? "set" : "add", value, forGroup = true });
            Action<float> give = isSet ? group.SetGroupReward : group.AddGroupReward;
            give(value);

            if (Ledger.Step == EndsAt + number)
            {
                Ledger.Call(agents, "end", group.EndGroupEpisode);
            }
            else if (Ledger.Step == InterruptedAt + number)
            {
                Ledger.Call(agents, "interrupt", group.GroupEpisodeInterrupted);
            }
        }
    }
#else
    public void Register(EchoAgent agent)
    {
    }

    public void Prepare()
    {
    }
#endif
}
