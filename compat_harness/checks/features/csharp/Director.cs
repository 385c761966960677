using System.Linq;
using UnityEngine;

namespace CompatHarness.Features;

/// <summary>Runs the scene. It does what is due on each step, just before the Academy steps.</summary>
[DefaultExecutionOrder(-1000)]
public sealed class Director : MonoBehaviour
{
    private const float Unset = -1;
    private const int RecordsFrom = 3;
    private const int RecordsUntil = 17;

    public string[] kinds = [];
    public string parameter = "";

    private FeatureAgent[] _cast = [];
    private Group? _group;
    private float _lesson = Unset;

    internal static int Step { get; private set; }

#if HAS_Academy_EnvironmentParameters
    private float Lesson => Academy.Instance.EnvironmentParameters.GetWithDefault(parameter, Unset);
#elif HAS_Academy_FloatProperties && HAS_Academy_Instance
    private float Lesson => Academy.Instance.FloatProperties.GetPropertyWithDefault(parameter, Unset);
#elif HAS_Academy_FloatProperties
    private float Lesson => FindObjectOfType<Academy>()!.FloatProperties.GetPropertyWithDefault(parameter, Unset);
#elif HAS_Academy_resetParameters
    private float Lesson => FindObjectOfType<Academy>()!.resetParameters[parameter];
#else
    private float Lesson => Unset;
#endif

    private void Awake()
    {
        Ledger.Write("lacks", Lacks.Kinds);
        kinds = [.. kinds.Except(Lacks.Kinds)];
        _cast = [.. GetComponentsInChildren<FeatureAgent>(true).Where(agent => !Lacks.Kinds.Contains(agent.kind))];
        foreach (var agent in _cast)
        {
            agent.gameObject.SetActive(true);
        }
    }

    private void Start()
    {
        _group = kinds.Contains("groups") ? new([.. _cast.Where(agent => agent.isInAGroup)]) : null;
        Update();
    }

    // A recorder starts in its Update, and at the trainer's time scale the whole run would be two frames.
    private void Update() => Time.timeScale = 1;

    private void FixedUpdate()
    {
        Step++;
        if (kinds.Contains("demonstrations") && Step is RecordsFrom or RecordsUntil)
        {
            SwitchRecorders(on: Step == RecordsFrom);
        }

        if (kinds.Contains("a curriculum") && Lesson != _lesson)
        {
            _lesson = Lesson;
            Ledger.Write("lesson", _lesson);
        }

        Stats.Send(kinds);
        _group?.Prepare(Step);
    }

    private void SwitchRecorders(bool on)
    {
#if HAS_DemonstrationWriter && HAS_DemonstrationRecorder_Close
        foreach (var recorder in GetComponentsInChildren<DemonstrationRecorder>())
        {
#if HAS_DemonstrationRecorder_record
            recorder.record = on;
#else
            recorder.Record = on;
#endif
            if (!on)
            {
                recorder.Close();
            }
        }
#endif
    }
}
