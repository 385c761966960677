namespace UnityEngine.SceneManagement;

public struct Scene
{
    public string name { get; set; }
}
