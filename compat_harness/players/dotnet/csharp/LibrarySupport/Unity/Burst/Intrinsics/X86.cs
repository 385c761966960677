namespace Unity.Burst.Intrinsics;

/// <summary>As without Burst, no instruction set is there, and a library takes its portable code.</summary>
public static class X86
{
    public static class Sse
    {
        public static bool IsSseSupported => false;
    }

    public static class Avx
    {
        public static bool IsAvxSupported => false;
    }

    public static class Avx2
    {
        public static bool IsAvx2Supported => false;
    }

    public static class Popcnt
    {
        public static int popcnt_u32(uint v) => (int)uint.PopCount(v);
    }

    public static class Fma
    {
        public static bool IsFmaSupported => false;
    }
}
