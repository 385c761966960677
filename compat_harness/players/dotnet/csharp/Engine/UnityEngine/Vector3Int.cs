using System;

namespace UnityEngine;

[Serializable]
public struct Vector3Int(int x, int y, int z)
{
    public int x = x;
    public int y = y;
    public int z = z;

    public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
}
