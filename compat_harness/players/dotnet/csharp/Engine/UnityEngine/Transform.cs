using System.Collections;
using System.Collections.Generic;
using CompatHarness;

namespace UnityEngine;

public class Transform : Component, IEnumerable
{
    private Transform? _parent;
    private Quaternion _localRotation = Quaternion.identity;

    public Vector3 localPosition { get; set; }

    public Vector3 localScale { get; set; } = Vector3.one;

    public Quaternion localRotation
    {
        get => _localRotation;
        set => _localRotation = value.normalized;
    }

    public Transform? parent
    {
        get => _parent;
        set => SetParent(value);
    }

    public Vector3 position
    {
        get => _parent?.TransformPoint(localPosition) ?? localPosition;
        set => localPosition = _parent?.InverseTransformPoint(value) ?? value;
    }

    public Quaternion rotation
    {
        get => ParentRotation * localRotation;

        // Ball3DAgent assigns (0, 0, 0, 0), which Unity takes as the identity.
        set => localRotation = Quaternion.Inverse(ParentRotation) * value.normalized;
    }

    public Vector3 eulerAngles
    {
        get => rotation.eulerAngles;
        set => rotation = Quaternion.Euler(value);
    }

    public Vector3 lossyScale => Vector3.Scale(_parent?.lossyScale ?? Vector3.one, localScale);

    public Vector3 right => rotation * Vector3.right;

    public Vector3 up => rotation * Vector3.up;

    public Vector3 forward => rotation * Vector3.forward;

    public Transform root => _parent?.root ?? this;

    public int childCount => Children.Count;

    internal List<Transform> Children { get; } = [];

    private Quaternion ParentRotation => _parent?.rotation ?? Quaternion.identity;

    public void SetParent(Transform? parent, bool worldPositionStays = true)
    {
        var (oldPosition, oldRotation, oldScale) = (position, rotation, lossyScale);
        _parent?.Children.Remove(this);
        _parent = parent;
        _parent?.Children.Add(this);
        if (worldPositionStays)
        {
            position = oldPosition;
            rotation = oldRotation;
            localScale = Divide(oldScale, _parent?.lossyScale ?? Vector3.one);
            World.Refresh(GetComponentsInChildren<MonoBehaviour>(includeInactive: true));
        }
    }

    public Transform GetChild(int index) => Children[index];

    public IEnumerator GetEnumerator() => Children.ToArray().GetEnumerator();

    public Vector3 TransformPoint(Vector3 point)
    {
        var inParent = localPosition + (localRotation * Vector3.Scale(localScale, point));
        return _parent?.TransformPoint(inParent) ?? inParent;
    }

    public Vector3 InverseTransformPoint(Vector3 point)
    {
        var inParent = _parent?.InverseTransformPoint(point) ?? point;
        return Divide(Quaternion.Inverse(localRotation) * (inParent - localPosition), localScale);
    }

    public Vector3 TransformDirection(Vector3 direction) => rotation * direction;

    public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;

    public void Translate(Vector3 translation) => position += TransformDirection(translation);

    public void Rotate(Vector3 axis, float angle) => localRotation *= Quaternion.AngleAxis(angle, axis);

    public void Rotate(Vector3 eulers) => localRotation *= Quaternion.Euler(eulers);

    public void Rotate(float x, float y, float z) => Rotate(new Vector3(x, y, z));

    private static Vector3 Divide(Vector3 a, Vector3 b) => new(a.x / b.x, a.y / b.y, a.z / b.z);
}
