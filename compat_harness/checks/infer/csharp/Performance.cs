using System;
using System.Collections.Generic;
using UnityEngine;

namespace CompatHarness.Infer;

/// <summary>What came of a play. performance.py reads it.</summary>
internal sealed class Performance
{
    public List<Received> Actions { get; } = [];

    /// <summary>False for a deterministic play in a package that has no such setting.</summary>
    public bool IsPossible { get; private set; } = true;

    public bool IsImported { get; private set; }

    public int Step { get; private set; }

    public string? Error { get; private set; }

    public static Performance Of(Play play, CuedAgent[] agents, Action step)
    {
        var performance = new Performance { IsPossible = !play.Deterministic || CuedAgent.CanBeDeterministic };
        if (!performance.IsPossible)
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
            performance.Error = $"{cause.GetType().Name}: {cause.Message}";
        }

        Array.ForEach(agents, agent => agent.gameObject.SetActive(false));
        return performance;
    }

    private void Run(Play play, CuedAgent[] agents, Action step)
    {
        var model = Assets.Import(play.Model);
        IsImported = true;
        foreach (var agent in agents)
        {
            agent.Take(model, play.Deterministic);
            agent.Acted = (continuous, discrete) => Actions.Add(new(Step, agent.number, continuous, discrete));
        }

        for (; Step < play.Steps.Length; Step++)
        {
            foreach (var cue in play.Steps[Step])
            {
                agents[cue.Agent].Follow(cue);
            }

            step();
        }
    }

    internal sealed record Received(int Step, int Agent, float[] Continuous, int[] Discrete);
}
