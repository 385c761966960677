using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace CompatHarness.Echo;

/// <summary>Watches what the trainer can set: the seed, areas, engine settings and environment parameters.</summary>
internal sealed class Settings
{
    public const string Areas = "number of training areas";

    private const float Unset = -1;
    private const int DrawsAt = 20;
    private const int Draws = 200;
    private const string Parameters = "environment parameters";

    private static readonly Dictionary<string, Func<float>> s_Engine = new()
    {
        ["width"] = () => Screen.width,
        ["height"] = () => Screen.height,
        ["quality_level"] = () => QualitySettings.GetQualityLevel(),
        ["time_scale"] = () => Time.timeScale,
        ["target_frame_rate"] = () => Application.targetFrameRate,
        ["capture_frame_rate"] = () => Time.captureFramerate,
    };

    private readonly Dictionary<string, float> _last = s_Engine.ToDictionary(each => each.Key, each => each.Value());

#if HAS_Academy_AcademyReset
    private static Academy Academy => UnityEngine.Object.FindObjectOfType<Academy>()!;
#else
    private static Academy Academy => Academy.Instance;
#endif

    public void Watch()
    {
        Ledger.Received("seed", "seed", UnityEngine.Random.seed, justNow: true);
#if HAS_Academy_NumAreas
        Ledger.Received(Areas, Areas, Academy.NumAreas, justNow: true);
#endif
        Action<float> callback = value => Ledger.Received(Parameters, "watched", value, justNow: true);
#if HAS_Academy_EnvironmentParameters
        Academy.EnvironmentParameters.RegisterCallback("watched", callback);
#elif HAS_Academy_FloatProperties
        Academy.FloatProperties.RegisterCallback("watched", callback);
#endif
    }

    public void Read()
    {
        foreach (var (name, read) in s_Engine)
        {
            NoteChange("engine settings", name, read());
        }

        foreach (var name in (string[])["first", "second", "never set"])
        {
            NoteChange(Parameters, name, Parameter(name));
        }

        if (Ledger.Step == DrawsAt && Features.BothHave("samplers"))
        {
            foreach (var name in (string[])["uniform", "gaussian", "multirange"])
            {
                var draws = Enumerable.Range(0, Draws).Select(_ => Parameter(name)).ToArray();
                Ledger.Write("drawn", new { name, draws });
            }
        }
    }

#if HAS_Academy_EnvironmentParameters
    private static float Parameter(string name) => Academy.EnvironmentParameters.GetWithDefault(name, Unset);
#elif HAS_Academy_FloatProperties
    private static float Parameter(string name) => Academy.FloatProperties.GetPropertyWithDefault(name, Unset);
#elif HAS_Academy_resetParameters
    private static float Parameter(string name) => Academy.resetParameters.GetValueOrDefault(name, Unset);
#else
    private static float Parameter(string name) => Unset;
#endif

    private void NoteChange(string feature, string name, float value)
    {
        if (value != _last.GetValueOrDefault(name, Unset))
        {
            _last[name] = value;
            Ledger.Received(feature, name, value);
        }
    }
}
