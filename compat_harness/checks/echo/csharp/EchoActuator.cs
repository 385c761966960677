// The actuators of package 2. Those before it changed with nearly every release.
#if HAS_ActuatorComponent_CreateActuators && !HAS_ActuatorComponent_CreateActuator
#if HAS_IDiscreteActionMask_SetActionEnabled
#define FITS
#endif
#endif

using System.Linq;
using CompatHarness.Agents;

namespace CompatHarness.Echo;

/// <summary>A second receiver of an agent's actions, so that the package must share them out.</summary>
#if FITS
public sealed class EchoActuator : ActuatorComponent, IActuator
#else
public sealed class EchoActuator : UnityEngine.MonoBehaviour
#endif
{
    internal const int Continuous = 3;
    internal static readonly int[] Branches = [5];

    private (float[] Continuous, int[] Discrete) _received = ([], []);
    private (int Branch, int Action)[] _forbidden = [];

#if FITS
    public override ActionSpec ActionSpec => new(Continuous, Branches);

    // Actuators act in the order of their names, and the agent's own is called VectorActuator.
    // In Danish this name would come after that.
    public string Name => "Aardvark";

    public override IActuator[] CreateActuators() => [this];

    public void OnActionReceived(ActionBuffers actions) =>
        _received = (PortableAgent.ContinuousOf(actions), PortableAgent.DiscreteOf(actions));

    /// <summary>Forbids everything, and then allows again what is not forbidden.</summary>
    public void WriteDiscreteActionMask(IDiscreteActionMask mask)
    {
        for (var action = 0; action < Branches[0]; action++)
        {
            mask.SetActionEnabled(0, action, false);
            mask.SetActionEnabled(0, action, !_forbidden.Contains((0, action)));
        }
    }

    public void Heuristic(in ActionBuffers actionsOut)
    {
    }

    public void ResetData()
    {
    }
#endif

    internal void Forbid((int Branch, int Action)[] masks) => _forbidden = masks;

    internal (float[] Continuous, int[] Discrete) TakeActions()
    {
        var received = _received;
        _received = ([], []);
        return received;
    }
}
