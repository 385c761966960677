namespace UnityEngine.Rendering;

public enum GraphicsDeviceType
{
    Null,
    Direct3D11,
    Direct3D12,
    Metal,
    OpenGLCore,
    OpenGLES2,
    OpenGLES3,
    Vulkan,
}
