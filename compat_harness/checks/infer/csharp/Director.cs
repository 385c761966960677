using System;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace CompatHarness.Infer;

/// <summary>
/// Performs one play after another, and then ends the player. It steps the Academy itself, so that it sees what the
/// package throws. It wakes last, since before 0.14 the Academy is a component of the scene.
/// </summary>
[DefaultExecutionOrder(1000)]
public sealed class Director : MonoBehaviour
{
    private const BindingFlags Any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public int seed;

#if HAS_Academy_Instance
    private static Academy TheAcademy => Academy.Instance;
#else
    private static Academy TheAcademy => FindObjectOfType<Academy>()!;
#endif

    private void Awake()
    {
        UnityEngine.Random.InitState(seed);
#if HAS_Academy_InferenceSeed
        TheAcademy.InferenceSeed = seed;
#endif
        var step = typeof(Academy).GetMethod("EnvironmentStep", Any)?.CreateDelegate<Action>(TheAcademy)
            ?? throw Gap.Reached("an Academy.EnvironmentStep in this package", "the infer check");

        // The first step resets every agent, so it comes before there are any.
        step();
        var agents = GetComponentsInChildren<CuedAgent>(true).ToLookup(agent => agent.play);
        using (var ledger = new StreamWriter("performances.jsonl") { AutoFlush = true })
        {
            foreach (var (number, play) in Play.In("plays.json").Index())
            {
                ledger.WriteLine(Performance.Of(play, [.. agents[number]], step).ToJson());
            }
        }

        Environment.Exit(0);
    }
}
