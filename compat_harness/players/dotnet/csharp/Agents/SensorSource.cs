namespace CompatHarness.Agents;

/// <summary>Which sensor a <see cref="SensorSlot"/> makes.</summary>
public enum SensorSource
{
    /// <summary>Our <see cref="ArraySensor"/>.</summary>
    Array,

    /// <summary>The package's RenderTextureSensor, if it has one.</summary>
    Texture,

    /// <summary>The package's BufferSensor.</summary>
    Buffer,

    /// <summary>Our <see cref="ArraySensor"/>, which hands the package a texture with an alpha channel.</summary>
    AlphaTexture,
}
