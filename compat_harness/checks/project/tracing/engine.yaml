# The types of the engine's own members, as far as scripts observe them. A project's source does not declare these.

# How many numbers AddObservation writes for each type.
widths: {int: 1, float: 1, bool: 1, Vector2: 2, Vector2Int: 2, Vector3: 3, Vector3Int: 3, Quaternion: 4}

# Other names for a single number.
numbers: [double, long, short, byte, uint, decimal]

# Every member of these gives a number.
all_numbers: [Mathf, Math, MathF, Time]

# By the type that has them, and then by their own type. `same` is the type that has them.
members:
  Transform:
    Vector3: [position, localPosition, eulerAngles, localEulerAngles, forward, right, up, localScale, lossyScale,
      InverseTransformPoint, InverseTransformDirection, InverseTransformVector, TransformPoint, TransformDirection,
      TransformVector]
    Quaternion: [rotation, localRotation]
    same: [parent, root, GetChild, Find]
    int: [childCount]
  Rigidbody:
    Vector3: [position, velocity, linearVelocity, angularVelocity, centerOfMass, worldCenterOfMass, GetPointVelocity]
    Quaternion: [rotation]
    float: [mass, drag, angularDrag]
  Rigidbody2D:
    Vector2: [position, velocity, linearVelocity, centerOfMass, worldCenterOfMass]
    float: [rotation, angularVelocity, linearVelocityX, linearVelocityY, mass, gravityScale]
  CharacterController:
    Vector3: [velocity]
    bool: [isGrounded]
  RaycastHit:
    Vector3: [point, normal]
    float: [distance]
  RaycastHit2D:
    Vector2: [point, normal]
    float: [distance, fraction]
  Vector2: &vector
    same: [normalized, zero, one, up, down, left, right, forward, back, Cross, Normalize, Lerp, ClampMagnitude, Project,
      ProjectOnPlane, Scale, Min, Max]
    float: [Distance, Dot, Angle, SignedAngle, Magnitude]
  Vector3: *vector
  Quaternion:
    same: [identity, normalized, Euler, Inverse, LookRotation, FromToRotation, AngleAxis]
    Vector3: [eulerAngles]
    float: [Angle, Dot]
  Random:
    float: [value, Range]
  Convert:
    float: [ToSingle, ToInt32]
  # Whatever has a member of this name.
  any:
    Transform: [transform]
    GameObject: [gameObject]
    float: [x, y, z, w, magnitude, sqrMagnitude, GetCumulativeReward]
    int: [Length, Count, StepCount, MaxStep, CompletedEpisodes]
    bool: [activeSelf, activeInHierarchy, enabled, CompareTag, Contains]
