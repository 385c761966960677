using System;

namespace UnityEngine;

[Serializable]
public struct LayerMask
{
    [SerializeField]
    private uint m_Bits;

    public int value
    {
        readonly get => unchecked((int)m_Bits);
        set => m_Bits = unchecked((uint)value);
    }

    public static implicit operator int(LayerMask mask) => mask.value;

    public static implicit operator LayerMask(int intVal) => new() { value = intVal };
}
