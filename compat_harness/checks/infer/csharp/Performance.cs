using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;
using UnityEngine;

namespace CompatHarness.Infer;

/// <summary>What came of a play. performance.py reads it.</summary>
internal sealed class Performance
{
    // For each set of actions: the step, the agent, the bytes of the continuous actions, and the choices.
    private readonly List<string> _actions = [];

    // False for a deterministic play in a package that has no such setting.
    private bool _isPossible;
    private bool _isImported;
    private int _step;
    private string _error = "";

    public static Performance Of(Play play, CuedAgent[] agents, Action step)
    {
        var performance = new Performance { _isPossible = !play.Deterministic || CuedAgent.CanBeDeterministic };
        if (!performance._isPossible)
        {
            return performance;
        }

        Debug.Log($"Running {play.Model}");
        try
        {
            performance.Run(play, agents, step);
        }
        catch (Exception error)
        {
            Debug.LogException(error);
            var cause = error.GetBaseException();
            performance._error = $"{cause.GetType().Name}: {cause.Message}";
        }

        Array.ForEach(agents, agent => agent.gameObject.SetActive(false));
        return performance;
    }

    public string ToJson() => new JsonObject
    {
        ["actions"] = JsonNode.Parse($"[{string.Join(',', _actions)}]"),
        ["is_possible"] = _isPossible,
        ["is_imported"] = _isImported,
        ["error"] = _error,
        ["step"] = _step,
    }.ToJsonString();

    private void Run(Play play, CuedAgent[] agents, Action step)
    {
        var model = Assets.Import(play.Model);
        _isImported = true;
        foreach (var agent in agents)
        {
            agent.Take(model, play.Deterministic);
            agent.Acted = (continuous, discrete) => Note(agent.number, continuous, discrete);
        }

        for (; _step < play.Steps.Length; _step++)
        {
            foreach (var cue in play.Steps[_step])
            {
                agents[cue.Agent].Follow(cue);
            }

            step();
        }
    }

    private void Note(int agent, float[] continuous, int[] discrete)
    {
        var bytes = Convert.ToHexString(MemoryMarshal.AsBytes(continuous.AsSpan()));
        _actions.Add($"[{_step},{agent},\"{bytes}\",[{string.Join(',', discrete)}]]");
    }
}
