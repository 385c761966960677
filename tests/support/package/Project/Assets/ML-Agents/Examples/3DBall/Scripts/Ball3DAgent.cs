using Unity.MLAgents;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.Sensors;
using UnityEngine;

/// <summary>Tilts a plate to keep a ball on it.</summary>
public class Ball3DAgent : Agent
{
    const float k_DegreesPerStep = 1.5f;
    const float k_Reach = 3f;

    public GameObject ball;

    Rigidbody Body => ball.GetComponent<Rigidbody>();
    Vector3 Offset => ball.transform.position - transform.position;

    public override void OnEpisodeBegin()
    {
        transform.rotation = Quaternion.identity;
        ball.transform.position = transform.position + new Vector3(Random.Range(-1f, 1f), 3.5f, Random.Range(-1f, 1f));
        Body.velocity = Vector3.zero;
    }

    public override void CollectObservations(VectorSensor sensor)
    {
        sensor.AddObservation(Offset);
        sensor.AddObservation(Body.velocity);
        sensor.AddObservation(new Vector2(transform.rotation.x, transform.rotation.z));
    }

    public override void OnActionReceived(ActionBuffers actions)
    {
        transform.Rotate(Vector3.right, k_DegreesPerStep * actions.ContinuousActions[0]);
        transform.Rotate(Vector3.forward, k_DegreesPerStep * actions.ContinuousActions[1]);

        var hasFallen = Offset.y < 0 || Mathf.Abs(Offset.x) > k_Reach || Mathf.Abs(Offset.z) > k_Reach;
        AddReward(hasFallen ? -1f : 0.02f);
        if (hasFallen)
        {
            EndEpisode();
        }
    }
}
