using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace CompatHarness.Agents;

/// <summary>An agent with one set of methods, whatever the package calls them.</summary>
public abstract class PortableAgent : Agent
{
    public int[] branches = [];

#if HAS_Agent_CollectObservations_VectorSensor
    private VectorSensor? _vector;

    public override void CollectObservations(VectorSensor sensor)
    {
        _vector = sensor;
        Observe();
    }

    // These are the names that Agent itself had before 0.15.
    protected void AddVectorObs(float value) => _vector!.AddObservation(value);

    protected void AddVectorObs(int value) => _vector!.AddObservation(value);

    protected void AddVectorObs(bool value) => _vector!.AddObservation(value);

    protected void AddVectorObs(Vector2 value) => _vector!.AddObservation(value);

    protected void AddVectorObs(Vector3 value) => _vector!.AddObservation(value);

    protected void AddVectorObs(Quaternion value) => _vector!.AddObservation(value);

    protected void AddVectorObs(float[] values) => _vector!.AddObservation(values);

    protected void AddVectorObs(int choice, int choices) => _vector!.AddOneHotObservation(choice, choices);
#else
    public override void CollectObservations()
    {
        Observe();
#if HAS_Agent_SetActionMask
        Forbid((branch, action) => SetActionMask(branch, action));
#endif
    }
#endif

#if HAS_Agent_OnEpisodeBegin
    public override void OnEpisodeBegin() => Begin();
#else
    public override void AgentReset() => Begin();
#endif

#if HAS_Agent_OnActionReceived_ActionBuffers
    public override void OnActionReceived(ActionBuffers actions) => Act(ContinuousOf(actions), DiscreteOf(actions));

    internal static float[] ContinuousOf(ActionBuffers actions) =>
        [.. Enumerable.Range(0, actions.ContinuousActions.Length).Select(index => actions.ContinuousActions[index])];

    internal static int[] DiscreteOf(ActionBuffers actions) =>
        [.. Enumerable.Range(0, actions.DiscreteActions.Length).Select(index => actions.DiscreteActions[index])];
#elif HAS_Agent_OnActionReceived
    public override void OnActionReceived(float[] actions) => ActOnFloats(actions);
#else
    public override void AgentAction(float[] actions) => ActOnFloats(actions);
#endif

#if HAS_IDiscreteActionMask_SetActionEnabled
    public override void WriteDiscreteActionMask(IDiscreteActionMask mask) =>
        Forbid((branch, action) => mask.SetActionEnabled(branch, action, false));
#elif HAS_Agent_WriteDiscreteActionMask
    public override void WriteDiscreteActionMask(IDiscreteActionMask mask) =>
        Forbid((branch, action) => mask.WriteMask(branch, [action]));
#elif HAS_Agent_CollectDiscreteActionMasks
    public override void CollectDiscreteActionMasks(DiscreteActionMasker mask) =>
        Forbid((branch, action) => mask.SetMask(branch, [action]));
#endif

    protected abstract void Begin();

    protected abstract void Observe();

    protected abstract void Act(float[] continuous, int[] discrete);

    /// <summary>The actions that the next decision may not choose.</summary>
    protected virtual IEnumerable<(int Branch, int Action)> Forbidden() => [];

#if HAS_Agent_EndEpisode
    protected void Finish() => EndEpisode();
#else
    protected void Finish() => Done();
#endif

    private void Forbid(Action<int, int> mask)
    {
        foreach (var (branch, action) in Forbidden())
        {
            mask(branch, action);
        }
    }

    private void ActOnFloats(float[]? actions)
    {
        actions ??= [];
        if (branches.Length == 0)
        {
            Act([.. actions], []);
        }
        else
        {
            Act([], Array.ConvertAll(actions, action => (int)action));
        }
    }
}
