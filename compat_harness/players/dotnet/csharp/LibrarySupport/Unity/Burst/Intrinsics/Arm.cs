namespace Unity.Burst.Intrinsics;

public static class Arm
{
    public static class Neon
    {
        public static bool IsNeonSupported => false;
    }
}
