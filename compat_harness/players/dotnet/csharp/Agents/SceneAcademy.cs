using System;
using UnityEngine;

namespace CompatHarness.Agents;

/// <summary>Reports each reset of the environment. Before 0.14 this is the scene's own Academy.</summary>
#if HAS_Academy_AcademyReset
public sealed class SceneAcademy : Academy
{
    public event Action? WasReset;

    public override void AcademyReset() => WasReset?.Invoke();
}
#else
public sealed class SceneAcademy : MonoBehaviour
{
    public event Action? WasReset;

    // Not in Awake: from package 3 an agent must wake before anything asks for the Academy.
    private void Start() => Academy.Instance.OnEnvironmentReset += () => WasReset?.Invoke();
}
#endif
