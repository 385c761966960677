"""What a script writes and uses, against what its agent declares."""

import pytest

from tests.formats.scenes import unity
from tests.support.games import USINGS, dog, holder, script

SOUND = (0, [])
ADD = "sensor.AddObservation"
POINT = f"{ADD}(transform.position);"
THREE_THINGS = {"things": [unity.ref(0) for _ in range(3)]}


@pytest.mark.parametrize(
    ("observes", "members", "saved", "count"),
    [
        (f"{POINT} {ADD}(transform.rotation); {ADD}(true); {ADD}(1f);", "", {}, 9),
        (
            f"{ADD}(body.velocity); {ADD}(flat.velocity); {ADD}(flat.rotation);",
            "Rigidbody body; Rigidbody2D flat;",
            {},
            6,
        ),
        (
            f"var d = (goal.position - transform.position).normalized / 2; {ADD}(d); {ADD}(d.x);",
            "Transform goal;",
            {},
            4,
        ),
        (f"Vector2 flat = transform.position; {ADD}(flat); {ADD}((Vector2)transform.up);", "", {}, 4),
        (f"for (int i = 0; i < rays; i++) {ADD}(1f);", "public int rays = 2;", {"rays": 7}, 7),
        (f"for (int i = 0; i < Rays; i++) {{ if (i == 1) continue; {ADD}(i); }}", "const int Rays = 2 * 3;", {}, 5),
        (f"foreach (var t in things) {ADD}(t.position);", "public List<Transform> things;", THREE_THINGS, 9),
        (
            f"{ADD}(health); {ADD}(new float[2]);",
            "public Transform[] things; float[] health; void Awake() { health = new float[things.Length]; }",
            THREE_THINGS,
            5,
        ),
        (f"if (far) {POINT} {ADD}(1f);", "public bool far;", {"far": 1}, 4),
        (f"if (goal == null) return; {POINT} {POINT}", "Transform goal;", {}, 6),
        (f"if (Time.time > 1) {ADD}(transform.rotation); else {ADD}(new float[4]);", "", {}, 4),
        ("Look(sensor); Look(sensor);", "void Look(VectorSensor s) => s.AddObservation(transform.up);", {}, 6),
        (
            "Eyes.Look(sensor, this);",
            "public int rays; class Eyes { public static void Look(VectorSensor s, Dog dog) { s.AddOneHotObservation("
            "0, dog.rays); } }",
            {"rays": 8},
            8,
        ),
        ("sensor.AddOneHotObservation(0, (int)Mood.Last);", "enum Mood { Calm = 4, Last }", {}, 5),
        (
            f"switch (mood) {{ case Mood.Calm: break; case Mood.Wild: default: {POINT} {POINT} break; }}",
            "public enum Mood { Calm, Wild } public Mood mood;",
            {"mood": 1},
            6,
        ),
    ],
)
def test_more_observations_than_declared_break(checked, observes, members, saved, count):
    result = checked({"Dog.cs": script(observes, members=members), "Yard.unity": dog(saved=saved)})
    assert result.outcome == (1, ["break too-many-observations"])
    assert f"Dog writes {count} observations, and its agent declares 3" in result.message
    assert result.findings[0]["where"] == "Assets/Yard.unity, object Rex"
    assert "Assets/Dog.cs:3" in result.findings[0]["fix"]


def test_fewer_are_a_warning_and_any_with_a_size_of_0_throw(checked):
    assert checked().outcome == SOUND
    assert checked({"Yard.unity": dog(size=4)}).outcome == (0, ["warning too-few-observations"])
    assert "no sensor" in checked({"Yard.unity": dog(size=0)}).message


@pytest.mark.parametrize(
    ("observes", "members"),
    [
        (f"foreach (var hit in Cast()) {ADD}(hit);", ""),
        (f"{ADD}(Other.Encode());", ""),
        (f"for (int i = 0; i < rays; i++) {POINT}", "public int rays = 9; void Update() { rays--; }"),
        (f"foreach (var t in things) {POINT}", "public List<Transform> things; void Start() { things.Clear(); }"),
        (f"foreach (var t in things) {POINT}", "public List<Transform> things; void Start() { Shrink(things); }"),
        (f"{POINT} if (Time.time > 1) {POINT}", ""),
        (f"{POINT} if (Time.time > 1) return; {POINT}", ""),
        (f"for (int i = 0; i < 9; i++) {{ {ADD}(1f); if (Full()) break; }}", ""),
        (f"\n#if WIDE\n{POINT}\n#else\n{POINT}\n#endif\n", ""),
        ("eyes.Write(sensor);", "IEyes eyes;"),
        (f"things.ForEach(t => {ADD}(t.position));", "public List<Transform> things;"),
        (f"{POINT} {POINT}", "void Awake() { parameters.BrainParameters.VectorObservationSize = 6; }"),
    ],
)
def test_a_count_that_only_the_game_knows_fails_nothing(checked, observes, members):
    saved = {"rays": 9} | THREE_THINGS
    result = checked({"Dog.cs": script(observes, members=members), "Yard.unity": dog(saved=saved)})
    assert result.outcome == SOUND
    assert "the number of observations of Dog" in result.not_tested


def test_base_classes_count_and_the_class_need_not_be_named_as_its_file(checked):
    pup = f"{USINGS}class Pup : Animal {{ protected override void More(VectorSensor sensor) {{ {POINT} }} }}"
    animal = script(f"{POINT} More(sensor);", members="protected virtual void More(VectorSensor s) {}", name="Animal")
    assert "Pup writes 6" in checked({"Dog.cs": pup, "Animal.cs": animal}).message


def test_a_second_sensor_is_not_the_agents_own(checked):
    code = script(f"{POINT} goal.AddObservation(transform.up);", members="VectorSensor goal;")
    assert checked({"Dog.cs": code}).outcome == SOUND


def test_nested_overrides_decide_and_not_the_prefab(checked):
    size = "m_BrainParameters.VectorObservationSize"
    assets = {"Dog.prefab": dog(size=1), "Pen.prefab": unity.instance(50, "Dog.prefab")}
    assert checked(assets | {"Yard.unity": unity.instance(600, "Pen.prefab", (50 ^ 12, size, 3))}).outcome == SOUND
    assert checked(assets | {"Yard.unity": unity.instance(600, "Pen.prefab")}).outcome[0] == 1


def test_an_agent_below_an_inactive_object_is_only_a_warning(checked):
    spare = unity.game_object(30, "Spare", active=0) + unity.instance(50, "Old.prefab", parent=31)
    result = checked({"Old.prefab": dog(size=1), "Yard.unity": dog() + spare})
    assert result.outcome == (0, ["warning too-many-observations"])
    assert result.findings[0]["where"] == "Assets/Yard.unity, object Spare/Rex"


@pytest.mark.parametrize(
    "assets",
    [
        {"Yard.unity": holder("Kennel", dog=unity.ref(10, "Resources/Dog.prefab"))},
        {
            "Yard.unity": holder("Kennel", breeds=unity.ref(1, "Breeds.asset")),
            "Breeds.asset": unity.script(1, 0, "Breeds", first=unity.ref(10, "Resources/Dog.prefab")),
        },
        {"Yard.unity": holder("Kennel"), "Kennel.cs": 'class Kennel { void Start() { Resources.Load("Dog"); } }'},
    ],
    ids=["held", "in an asset", "loaded by name"],
)
def test_a_prefab_that_a_script_spawns_is_read(checked, tmp_path, assets):
    result = checked({"Resources/Dog.prefab": dog(size=2), "Kennel.cs": "class Kennel {}"} | assets)
    assert result.outcome == (1, ["break too-many-observations"])
    assert result.findings[0]["where"] == "Assets/Resources/Dog.prefab, object Rex"


@pytest.mark.parametrize(
    ("acts", "outcome"),
    [
        ("Move(actions.ContinuousActions[1]);", SOUND),
        ("Move(actions.ContinuousActions[2]);", (1, ["break action-missing"])),
        ("Move(actions.DiscreteActions[0]);", (1, ["break action-missing"])),
        ("var a = actions.ContinuousActions; var i = -1; Move(a[++i], a[++i]);", SOUND),
        ("var a = actions.ContinuousActions; var i = -1; Move(a[++i], a[++i], a[++i]);", (1, ["break action-missing"])),
        ("if (IsDead()) return; Jump(actions.ContinuousActions);", (1, ["break action-missing"])),
        ("if (flies) Jump(actions.ContinuousActions);", SOUND),
        ("var a = actions.ContinuousActions; Move(a.Length > 2 ? a[2] : 0);", SOUND),
        ("if (CanJump()) Jump(actions.ContinuousActions);", (0, ["warning action-missing"])),
        (
            "Move(actions.ContinuousActions[0]); if (IsDead()) return; Jump(actions.ContinuousActions);",
            (0, ["warning action-missing"]),
        ),
    ],
)
def test_an_action_that_the_agent_lacks_breaks_unless_its_branch_may_be_dead(checked, acts, outcome):
    members = "public bool flies = true; void Jump(ActionSegment<float> a) { Move(a[2]); }"
    assert (
        checked({"Dog.cs": script(acts=acts, members=members), "Yard.unity": dog(saved={"flies": 0})}).outcome
        == outcome
    )
