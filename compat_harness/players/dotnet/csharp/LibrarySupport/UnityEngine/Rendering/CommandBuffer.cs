namespace UnityEngine.Rendering;

/// <summary>Inference Engine makes one even on the CPU. Any command is a gap.</summary>
public class CommandBuffer;
