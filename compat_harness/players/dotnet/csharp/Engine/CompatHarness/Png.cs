using System;
using System.Buffers.Binary;
using System.IO;
using System.IO.Compression;
using System.Text;

namespace CompatHarness;

/// <summary>Encodes eight-bit RGB and RGBA images.</summary>
internal static class Png
{
    private const byte BitsPerChannel = 8;
    private const byte Rgb = 2;
    private const byte Rgba = 6;
    private const byte NoFilter = 0;
    private const uint CrcPolynomial = 0xEDB88320;

    private static ReadOnlySpan<byte> Signature => [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A];

    /// <summary>The pixels start with the bottom row, as a texture's do.</summary>
    public static byte[] Encode(byte[] pixels, int width, int height, int channels)
    {
        using var rows = new MemoryStream();
        using (var zlib = new ZLibStream(rows, CompressionLevel.Fastest))
        {
            for (var row = height - 1; row >= 0; row--)
            {
                zlib.WriteByte(NoFilter);
                zlib.Write(pixels, row * width * channels, width * channels);
            }
        }

        var colorType = channels == 3 ? Rgb : Rgba;
        byte[] header = [.. BigEndian((uint)width), .. BigEndian((uint)height), BitsPerChannel, colorType, 0, 0, 0];
        return [.. Signature, .. Chunk("IHDR", header), .. Chunk("IDAT", rows.ToArray()), .. Chunk("IEND", [])];
    }

    private static byte[] Chunk(string type, byte[] data)
    {
        byte[] body = [.. Encoding.ASCII.GetBytes(type), .. data];
        return [.. BigEndian((uint)data.Length), .. body, .. BigEndian(Crc(body))];
    }

    private static byte[] BigEndian(uint value)
    {
        var bytes = new byte[sizeof(uint)];
        BinaryPrimitives.WriteUInt32BigEndian(bytes, value);
        return bytes;
    }

    private static uint Crc(byte[] data)
    {
        var crc = uint.MaxValue;
        foreach (var value in data)
        {
            crc ^= value;
            for (var bit = 0; bit < 8; bit++)
            {
                crc = (crc >> 1) ^ ((crc & 1) * CrcPolynomial);
            }
        }

        return ~crc;
    }
}
