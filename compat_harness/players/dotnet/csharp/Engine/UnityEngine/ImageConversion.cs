using CompatHarness;

namespace UnityEngine;

public static class ImageConversion
{
    public static byte[] EncodeToPNG(this Texture2D tex) =>
        Png.Encode(tex.RawBytes(), tex.width, tex.height, tex.Channels);
}
