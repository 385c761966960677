using UnityEngine.Rendering;

namespace UnityEngine;

/// <summary>There is no graphics card, as under -nographics.</summary>
public static class SystemInfo
{
    public static bool supportsComputeShaders => false;

    public static bool supportsAsyncGPUReadback => false;

    public static GraphicsDeviceType graphicsDeviceType => GraphicsDeviceType.Null;

    public static string graphicsDeviceName => "Null Device";

    public static string graphicsDeviceVendor => "Unity Technologies";
}
