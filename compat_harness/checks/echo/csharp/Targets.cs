using System.Collections.Generic;
using UnityEngine;

namespace CompatHarness.Echo;

/// <summary>Puts balls round an agent, afresh on each step, and knows what its sensor should make of them.</summary>
public abstract class Targets : MonoBehaviour
{
    protected const float Radius = 0.25f;

    // These are the settings of the package's sensor.
    public string sensorName = "";
    public string[] tags = [];
    public int stacks = 1;

    private readonly Dictionary<int, GameObject> _balls = [];

    internal Frame Expected => Arrange() with { Stacks = stacks };

    internal void Move() => Arrange();

    /// <summary>The same for the whole of a step.</summary>
    private protected abstract Frame Arrange();

    /// <summary>Gives the index of the ball's tag. After the last tag comes an untagged ball, and then none.</summary>
    protected int Place(int number, Vector3 localPosition)
    {
        if (!_balls.TryGetValue(number, out var ball))
        {
            ball = _balls[number] = new GameObject($"Ball {number}");
            ball.AddComponent<SphereCollider>().radius = Radius;
        }

        var kind = Values.Whole(Ledger.Step, number) % (tags.Length + 2);
        ball.transform.position = transform.TransformPoint(localPosition);
        ball.tag = kind < tags.Length ? tags[kind] : "Untagged";
        ball.SetActive(kind <= tags.Length);
        return kind;
    }
}
