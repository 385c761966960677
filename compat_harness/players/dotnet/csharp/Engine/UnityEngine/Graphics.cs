using CompatHarness;

namespace UnityEngine;

public static class Graphics
{
    public static void Blit(Texture source, RenderTexture dest)
    {
        if (source.width != dest.width || source.height != dest.height)
        {
            throw Gap.Reached("scaling of textures", "Graphics.Blit");
        }

        source.Pixels.CopyTo(dest.Pixels, 0);
    }
}
