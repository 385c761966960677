namespace UnityEngine;

/// <summary>In the order in which a player reaches them.</summary>
public enum RuntimeInitializeLoadType
{
    SubsystemRegistration,
    AfterAssembliesLoaded,
    BeforeSplashScreen,
    BeforeSceneLoad,
    AfterSceneLoad,
}
