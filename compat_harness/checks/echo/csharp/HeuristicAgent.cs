using System.Linq;
using CompatHarness.Agents;

namespace CompatHarness.Echo;

/// <summary>Decides by its own heuristic on every step, and never reports to the trainer.</summary>
public sealed class HeuristicAgent : PortableAgent
{
    public const string Feature = "heuristics";

    public int continuous;

    private float[]? _chosen;
    private int _beganAt;
    private bool _hasActed;

#if HAS_Agent_Heuristic_ActionBuffers
    public override void Heuristic(in ActionBuffers actionsOut)
    {
        var (chosen, floats, wholes) = (Choose(), actionsOut.ContinuousActions, actionsOut.DiscreteActions);
        for (var index = 0; index < chosen.Length; index++)
        {
            if (continuous > 0)
            {
                floats[index] = chosen[index];
            }
            else
            {
                wholes[index] = (int)chosen[index];
            }
        }
    }
#elif HAS_Agent_Heuristic_Array
    public override void Heuristic(float[] actionsOut) => Choose().CopyTo(actionsOut, 0);
#elif HAS_Agent_Heuristic
    public override float[] Heuristic() => [.. Choose()];
#endif

    protected override void Begin() => _beganAt = Ledger.Step;

    protected override void Observe() => AddVectorObs(Ledger.Step);

    protected override void Act(float[] continuous, int[] discrete)
    {
        // A reset in the middle of a step may clear what was chosen.
        if (_beganAt != Ledger.Step)
        {
            float[] got = [.. continuous, .. discrete.Select(action => (float)action)];
            Ledger.Compared(Feature, $"the actions of {name}", _chosen ?? (object)"a call of Heuristic", got);
        }

        (_chosen, _hasActed) = (null, true);
    }

    private void OnApplicationQuit() => Ledger.Compared(Feature, $"whether {name} ever acted", true, _hasActed);

    private float[] Choose() => _chosen = continuous > 0
        ? Values.Numbers(Ledger.Step, 9, continuous)
        : [.. branches.Select((size, branch) => (float)(Values.Whole(Ledger.Step, branch) % size))];
}
