using System.Collections.Generic;
using System.Linq;
using CompatHarness.Agents;

namespace CompatHarness.Features;

/// <summary>An agent of any kind, whose observations and rewards differ on every step.</summary>
public sealed class FeatureAgent : PortableAgent
{
    public string behavior = "";
    public string kind = "";
    public int number;
    public bool records;
    public bool isInAGroup;

    private int _serial;
    private int _actions;

    // The masks of the decision that the next action answers. Null if that action answers none.
    private (int Branch, int Action)[]? _forbidden;

    protected override void Begin()
    {
        _actions = 0;
        _forbidden = null;
        Note("began", new { behavior });
    }

    protected override void Observe()
    {
        _serial++;
        float[] values = [_serial, Value(0), -Value(1), 0.5f + Value(2)];
        AddVectorObs(values);
        Note("observed", new { behavior, values });
        foreach (var slot in GetComponents<SensorSlot>())
        {
            // A buffer gets from no rows to all of them.
            var size = slot.shape is [var rows, var columns] ? (_serial + number) % (rows + 1) * columns : slot.Size;
            slot.Show([.. Enumerable.Range(0, size).Select(Value)]);
        }
    }

    /// <summary>On two decisions of three, leaves one action in each branch.</summary>
    protected override IEnumerable<(int Branch, int Action)> Forbidden() => _forbidden =
    [
        .. from branch in Enumerable.Range(0, branches.Length)
           from action in Enumerable.Range(0, branches[branch])
           where (_serial + number) % 3 != 0 && action != ((_serial / 2) + number + branch) % branches[branch]
           select (branch, action),
    ];

    protected override void Act(float[] continuous, int[] discrete)
    {
        foreach (var (branch, action) in _forbidden?.Where(mask => discrete[mask.Branch] == mask.Action) ?? [])
        {
            Ledger.Write("forbidden", new { behavior, branch, action, step = Director.Step });
        }

        var reward = Value(3) - 0.4f;
        var ends = !isInAGroup && ++_actions == 5 + (3 * number);
        float[] actions = [.. continuous, .. discrete.Select(action => (float)action)];
        Note("acted", new { behavior, actions, reward, ends });
        SetReward(reward);
        if (ends)
        {
            Finish();
        }
    }

    /// <summary>From 0 to 1.</summary>
    private float Value(int index) => ((7 * _serial) + (3 * number) + (5 * index)) % 16 / 16f;

    private void Note(string what, object details)
    {
        if (records)
        {
            Ledger.Write(what, details);
        }
    }
}
