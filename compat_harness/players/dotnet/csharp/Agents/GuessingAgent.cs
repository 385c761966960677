using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Random = UnityEngine.Random;

namespace CompatHarness.Agents;

/// <summary>An agent of any shape. It shows a sign, and is rewarded for an action that agrees with it.</summary>
public sealed class GuessingAgent : PortableAgent
{
    private const float Prize = 0.1f;

    public int vectorSize;
    public int period = 1;

    /// <summary>Agents with the same text here share their rewards as a group. Empty for none.</summary>
    public string group = "";

    private float _sign = 1;
    private int _actionsLeft;
    private Action<float>? _rewardGroup;

    protected override void Begin()
    {
        _sign = Random.value < 0.5f ? -1 : 1;
        _actionsLeft = Random.Range(4 * period, 8 * period);
    }

    protected override void Observe()
    {
        for (var index = 0; index < vectorSize; index++)
        {
            AddVectorObs(index == 0 ? _sign : Random.value);
        }

        foreach (var slot in GetComponents<SensorSlot>())
        {
            var values = new float[slot.Size];
            Array.Fill(values, (_sign + 1) / 2);
            slot.Show(values);
        }
    }

    protected override void Act(float[] continuous, int[] discrete)
    {
        var guess = continuous.FirstOrDefault() + discrete.Take(1).Sum(choice => choice - 0.5f);
        var reward = Prize * Mathf.Sign(guess * _sign);
        SetReward(reward);
        _rewardGroup?.Invoke(reward);
        if (--_actionsLeft == 0)
        {
            Finish();
        }
    }

    /// <summary>Sometimes masks the last action of a branch, if that still leaves a choice.</summary>
    protected override IEnumerable<(int Branch, int Action)> Forbidden() =>
        branches.Select((size, branch) => (Branch: branch, Action: size - 1))
            .Where(last => last.Action > 1 && Random.value < 0.5f);

    private void Start() => _rewardGroup = group.Length > 0 ? AgentGroups.Join(this, group) : null;
}
