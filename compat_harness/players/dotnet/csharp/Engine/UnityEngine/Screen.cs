namespace UnityEngine;

public static class Screen
{
    public static int width { get; private set; } = 640;

    public static int height { get; private set; } = 480;

    public static bool fullScreen { get; set; }

    public static void SetResolution(int width, int height, bool fullscreen)
    {
        Screen.width = width;
        Screen.height = height;
        fullScreen = fullscreen;
    }
}
