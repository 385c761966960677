namespace UnityEngine.SceneManagement;

public static class SceneManager
{
    internal static Scene Active { get; set; }

    public static Scene GetActiveScene() => Active;
}
