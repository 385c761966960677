using System.Globalization;
using System.Linq;
using CompatHarness.Agents;
using UnityEngine;

namespace CompatHarness.Echo;

/// <summary>Runs the echo scene. It does what is due on each step, just before the Academy steps.</summary>
[DefaultExecutionOrder(-1000)]
public sealed class Director : MonoBehaviour
{
    // Made before the package can change a setting.
    private readonly Settings _settings = new();
    private readonly Channels _channels = new();
    private readonly Groups _groups = new();
    private EchoAgent[] _cast = [];

    private void Awake()
    {
        Features.Declare();
        if (Features.BothHave("other cultures"))
        {
            // Danish puts "aa" after "z", and writes decimals with a comma.
            CultureInfo.CurrentCulture = new CultureInfo("da-DK");
        }

        _cast = [.. GetComponentsInChildren<EchoAgent>(true).Where(agent => agent.role.needs.All(Features.BothHave))];
        FindObjectOfType<SceneAcademy>()!.WasReset += () => Ledger.Write("reset", new { });
        JoinAndLeave();
        foreach (var agent in GetComponentsInChildren<HeuristicAgent>(true))
        {
            agent.gameObject.SetActive(Features.BothHave(HeuristicAgent.Feature));
        }
    }

    private void Start()
    {
        _settings.Watch();
        _channels.Open();
    }

    private void FixedUpdate()
    {
        Ledger.Step++;
        _settings.Read();
        _channels.Exchange();
        JoinAndLeave();
        foreach (var agent in _cast.Where(agent => agent.isActiveAndEnabled))
        {
            agent.Prepare();
        }

        _groups.Prepare();
    }

    // Some packages observe their agents once more while they shut down.
    private void OnApplicationQuit() => Ledger.IsQuitting = true;

    private void JoinAndLeave()
    {
        foreach (var agent in _cast)
        {
            if (agent.role.joins.Contains(Ledger.Step))
            {
                agent.Join();
                _groups.Register(agent);
            }

            if (agent.role.leaves.Contains(Ledger.Step))
            {
                agent.Leave();
            }
        }
    }
}
