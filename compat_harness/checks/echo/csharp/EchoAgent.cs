using System;
using System.Collections.Generic;
using System.Linq;
using CompatHarness.Agents;
using UnityEngine;

namespace CompatHarness.Echo;

/// <summary>Hands the package values that differ for every agent and step, and writes down what it is handed.</summary>
public sealed class EchoAgent : PortableAgent
{
    private static int s_Observations;

    public Role role = new();

    private (int Branch, int Action)[] _forbidden = [];

#if HAS_ObservableAttribute
    [Observable("Field")]
    private Vector3 _field;

    [Observable("Property")]
    private float Property { get; set; }
#endif

    private EchoActuator? Actuator => GetComponent<EchoActuator>();

    private bool EndsNow => role.ends.Contains(Ledger.Step)
        || (role.sensorEnds.Contains(Ledger.Step) && Features.BothHave(Features.FinalObservations));

    // An actuator's actions come before the agent's own.
    private int[] AllBranches => [.. Actuator is null ? [] : EchoActuator.Branches, .. branches];

    internal void Join()
    {
        var continuous = role.continuous + (Actuator is null ? 0 : EchoActuator.Continuous);
        var (agent, behavior, team, period) = (role.number, role.behavior, role.team, role.period);
        Ledger.Write(
            "joined",
            new { agent, behavior, team, continuous, branches = AllBranches, period, role.repeats, role.maxSteps });
        Cause("join", () => gameObject.SetActive(true));
    }

    internal void Leave() => Cause("leave", () => gameObject.SetActive(false));

    /// <summary>What a game does outside of the agent's own methods.</summary>
    internal void Prepare()
    {
        GetComponent<Targets>()?.Move();
        if (role.period == 0 && Ledger.Step % 7 is 1 or 2 or 5)
        {
            Ledger.Write("asked", new { agent = role.number });
            RequestDecision();
        }

        if (!role.repeats && EndsNow)
        {
            Cause("end", Finish);
        }

#if HAS_Agent_EpisodeInterrupted
        if (role.interruptions.Contains(Ledger.Step))
        {
            Cause("interrupt", EpisodeInterrupted);
        }
#endif
    }

    protected override void Begin() => Ledger.Write("began", new { agent = role.number });

    protected override void Observe()
    {
#if HAS_Academy_IsInitialized
        if (!Academy.IsInitialized && Features.BothHave(Features.Shutdown))
        {
            // A game's code that asked for the Academy here would make a new one, which dials the trainer again.
            Ledger.Compared("shutdown", "CollectObservations, once the Academy is gone", "no call", "a call");
        }
#endif
        var serial = ++s_Observations;
        _forbidden = [.. ChooseForbidden(serial)];
        Actuator?.Forbid(_forbidden);
        var slots = GetComponents<SensorSlot>().Select((slot, index) => Frame.Show(slot, serial, index));
        var targets = GetComponents<Targets>().Select(each => each.Expected);
        Frame[] sensors = [.. slots, .. targets, .. ObserveFields(serial), ObserveVector(serial)];
        var forbidden = _forbidden.Select(mask => new[] { mask.Branch, mask.Action });
        Ledger.Write("observed", new { agent = role.number, sensors, forbidden });
    }

    protected override IEnumerable<(int Branch, int Action)> Forbidden()
    {
        var first = AllBranches.Length - branches.Length;
        return _forbidden.Where(mask => mask.Branch >= first).Select(mask => (mask.Branch - first, mask.Action));
    }

    protected override void Act(float[] continuous, int[] discrete)
    {
        if (Actuator?.TakeActions() is var (firstContinuous, firstDiscrete))
        {
            continuous = [.. firstContinuous, .. continuous];
            discrete = [.. firstDiscrete, .. discrete];
        }

        Ledger.Write("acted", new { agent = role.number, continuous, discrete });
        Reward("add", AddReward, Usual(0));
        if (Ledger.Step % 4 == 0)
        {
            Reward("set", SetReward, Usual(1));
            Reward("add", AddReward, Usual(2));
        }
        else if (Ledger.Step % 11 == 6)
        {
            Reward("set", SetReward, 0f);
        }
        else if (Ledger.Step % 11 == 10)
        {
            // Large, and still exact in a sum with the others.
            Reward("add", AddReward, Ledger.Step % 2 == 0 ? 30000f : -30000f);
        }

        if (role.repeats && EndsNow)
        {
            Cause("end", Finish);
        }
    }

    private void Cause(string what, Action call) => Ledger.Call([role.number], what, call);

    private float Usual(int index) => Values.Number((100 * Ledger.Step) + role.number, index);

    private void Reward(string how, Action<float> give, float value)
    {
        Ledger.Write("rewarded", new { agents = new[] { role.number }, how, value });
        give(value);
    }

    /// <summary>On some decisions nothing is forbidden, so that a mask that is never cleared shows.</summary>
    private IEnumerable<(int Branch, int Action)> ChooseForbidden(int serial) =>
        from branch in Enumerable.Range(0, AllBranches.Length)
        let allowed = Values.Whole(serial, branch) % AllBranches[branch]
        from action in Enumerable.Range(0, AllBranches[branch])
        where Ledger.Step % 5 != 0 && action != allowed && Values.Whole(serial, (10 * branch) + action + 10) % 2 == 0
        select (branch, action);

    /// <summary>Uses every way to add to a VectorSensor. The first value says which observation this is.</summary>
    private Frame ObserveVector(int serial)
    {
        var values = Values.Numbers(serial, 0, 13);
        var flag = Values.Whole(serial, 0) % 2 == 0;
        var oneHot = new float[4];
        var choice = Values.Whole(serial, 1) % oneHot.Length;
        oneHot[choice] = 1;

        AddVectorObs(serial);
        AddVectorObs(flag);
        AddVectorObs(choice, oneHot.Length);
        AddVectorObs(values[0]);
        AddVectorObs(new Vector2(values[1], values[2]));
        AddVectorObs(new Vector3(values[3], values[4], values[5]));
        AddVectorObs(new Quaternion(values[6], values[7], values[8], values[9]));
        AddVectorObs(values[10..]);

        float[] all = [serial, flag ? 1 : 0, .. oneHot, .. values];
        return new Frame("VectorSensor", [all.Length], all) { Stacks = role.stacks };
    }

    private Frame[] ObserveFields(int serial)
    {
#if HAS_ObservableAttribute
        if (role.observables)
        {
            var values = Values.Numbers(serial, 1, 4);
            _field = new Vector3(values[0], values[1], values[2]);
            Property = values[3];
            return [new Frame("Field", [3], [_field.x, _field.y, _field.z]), new Frame("Property", [1], [Property])];
        }
#endif
        return [];
    }
}
