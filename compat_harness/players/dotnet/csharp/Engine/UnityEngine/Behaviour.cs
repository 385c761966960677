namespace UnityEngine;

public class Behaviour : Component
{
    public bool enabled
    {
        get => IsEnabled;
        set
        {
            IsEnabled = value;
            Refresh();
        }
    }

    public bool isActiveAndEnabled => IsEnabled && gameObject.activeInHierarchy;

    /// <summary>The flag alone: setting it sends no message.</summary>
    internal bool IsEnabled { get; set; } = true;

    internal virtual void Refresh()
    {
    }
}
