using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using CompatHarness.Agents;
using Object = UnityEngine.Object;

namespace CompatHarness.Infer;

/// <summary>An agent that observes and masks what its cues say.</summary>
public sealed class CuedAgent : PortableAgent
{
#if HAS_BehaviorParameters_DeterministicInference
    internal const bool CanBeDeterministic = true;
#else
    internal const bool CanBeDeterministic = false;
#endif

    private static readonly byte[] s_Values = File.ReadAllBytes("values.bin");

    public int play;
    public int number;

    /// <summary>Whether the last of what a cue shows goes to the agent's own vector sensor.</summary>
    public bool hasVector;

    private Cue? _decision;

    internal Action<float[], int[]>? Acted { get; set; }

    internal void Take(Object model, bool deterministic)
    {
        var parameters = GetComponent<BehaviorParameters>()!;
#if HAS_BehaviorParameters_DeterministicInference
        parameters.DeterministicInference = deterministic;
#endif
#if HAS_BehaviorParameters_Model
        parameters.Model = Like(parameters.Model, model);
#elif HAS_BehaviorParameters_model
        parameters.model = Like(parameters.model, model);
#elif HAS_BehaviorParameters_GiveModel
        parameters.GiveModel(name, (Barracuda.NNModel)model);
#else
        throw Gap.Reached("a way to give a model to this package's BehaviorParameters", "the infer check");
#endif
    }

    internal void Follow(Cue cue)
    {
        switch (cue.Verb)
        {
            case "join":
                Unguarded.Run(() => gameObject.SetActive(true));
                break;
            case "leave":
                Unguarded.Run(() => gameObject.SetActive(false));
                break;
            case "end":
                Finish();
                break;
            case "decide":
                _decision = cue;
                RequestDecision();
                break;
            case "repeat":
                RequestAction();
                break;
        }
    }

    protected override void Begin()
    {
    }

    protected override void Observe()
    {
        if (_decision is null)
        {
            return;
        }

        var shown = Array.ConvertAll(_decision.Shows, span => Values(span[0], span[1]));
        foreach (var (slot, values) in GetComponents<SensorSlot>().Zip(shown))
        {
            slot.Show(values);
        }

        if (hasVector)
        {
            AddVectorObs(shown[^1]);
        }
    }

    protected override IEnumerable<(int Branch, int Action)> Forbidden() =>
        _decision?.Forbidden.Select(mask => (mask[0], mask[1])) ?? [];

    protected override void Act(float[] continuous, int[] discrete) => Acted?.Invoke(continuous, discrete);

    /// <summary>Each library has its own name for a model's type.</summary>
    private static T Like<T>(T example, Object model)
        where T : Object => (T)model;

    private static float[] Values(int start, int count) =>
        MemoryMarshal.Cast<byte, float>(s_Values).Slice(start, count).ToArray();
}
