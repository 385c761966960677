"""Unpacking scenes and prefabs into plain objects."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compat_harness.errors import SetupError
from compat_harness.formats.scenes import documents, overrides, values
from tests.formats.scenes.unity import HEADER, agent, game_object, instance, project, ref, script, stripped

DOG = agent() + game_object(20, "Tail", father=11) + script(22, 20, "Wag", target=ref(10), speeds=["1.5"])


def flat(tmp_path, scene, **prefabs):
    files = {f"{name}.prefab": text for name, text in prefabs.items()}
    return project(tmp_path, {"Main.unity": scene, "Wag.cs": "", **files}).flatten("Assets/Main.unity")


def named(scene, name):
    [found] = [game_object for game_object in scene.game_objects() if game_object.name == name]
    return found


def scripts(scene, name):
    return [component.script.name for component in scene.components(named(scene, name)) if component.script]


def test_every_scalar_stays_text_and_references_stay_inside_their_instance(tmp_path):
    scene = flat(tmp_path, instance(1, "Dog.prefab") + instance(2, "Dog.prefab"), Dog=DOG)
    assert scene.objects["1/12"].fields["m_BrainParameters"]["m_ActionSpec"]["BranchSizes"] == "03000000"
    assert [scene.objects[f"{number}/22"].fields["target"] for number in (1, 2)] == [{"ref": "1/10"}, {"ref": "2/10"}]
    [wag] = [thing for thing in json.loads(json.dumps(scene.to_json()))["objects"] if thing["id"] == "2/22"]
    assert (wag["script"]["name"], wag["script"]["path"]) == ("Wag", "Assets/Wag.cs")


def test_an_outer_override_reaches_through_a_variant_and_outranks_the_inner_one(tmp_path):
    variant = instance(5000, "Dog.prefab", (12, "m_BehaviorName", "Puppy"), (13, "MaxStep", 9))
    scene = flat(tmp_path, instance(1, "Puppy.prefab", (5000 ^ 13, "MaxStep", 4)), Dog=DOG, Puppy=variant)
    assert scene.objects["1/5000/12"].fields["m_BehaviorName"] == "Puppy"
    assert scene.objects["1/5000/13"].fields["MaxStep"] == "4"


@pytest.mark.parametrize("old", [False, True], ids=["later format", "Unity 2017"])
def test_parts_added_to_and_removed_from_an_instance(tmp_path, old):
    text = (
        game_object(100, "Park")
        + instance(1, "Dog.prefab", (22, "target", ref(100)), parent=101, old=old, m_RemovedComponents=[13])
        + stripped(2, "GameObject", 1, 10, "Dog.prefab", old=old)
        + stripped(3, "Transform", 1, 11, "Dog.prefab", old=old)
        + script(4, 2, "DecisionRequester")
        + game_object(200, "Hat", father=3)
    )
    scene = flat(tmp_path, text, Dog=DOG)
    assert scripts(scene, "Agent") == ["BehaviorParameters", "DecisionRequester"]
    assert [member.name for member in scene.family(named(scene, "Park"))] == ["Park", "Agent", "Tail", "Hat"]
    assert scene.follow(scene.objects["1/22"].fields["target"]).name == "Park"


def test_a_removed_object_takes_its_components_and_the_references_to_it(tmp_path):
    removal = instance(1, "Dog.prefab", m_RemovedGameObjects=[20]) + stripped(2, "GameObject", 1, 20, "Dog.prefab")
    scene = flat(tmp_path, removal + game_object(100, "Owner") + script(102, 100, "Wag", target=ref(2)), Dog=DOG)
    assert scene.children(named(scene, "Agent")) == []
    assert "1/22" not in scene.objects
    assert scene.objects["102"].fields["target"] is None


def test_an_object_below_an_inactive_one_is_inactive(tmp_path):
    scene = flat(tmp_path, instance(1, "Dog.prefab", (10, "m_IsActive", 0)) + game_object(100, "Park"), Dog=DOG)
    assert [each.name for each in scene.game_objects() if scene.is_active(each)] == ["Park"]


def test_what_is_added_to_a_3d_model_is_kept(tmp_path):
    text = instance(1, "Car.fbx") + stripped(2, "GameObject", 1, 9191, "Car.fbx") + script(3, 2, "Agent")
    scene = project(tmp_path, {"Main.unity": text, "Car.fbx": "binary"}).flatten("Assets/Main.unity")
    assert scene.is_active(scene.owner(scene.objects["3"]))
    assert scene.unread == ()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "is not in the project"),
        ("\0\0binary", "not in Unity's text format"),
        ("version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (DOG + "<<<<<<< HEAD\n  a: 1\n=======\n", "damaged at the object &22"),
        ("--- !u!1 &1\nA: " + "[" * 100 + "]" * 100, "nested deeper"),
    ],
    ids=["absent", "binary", "pointer", "conflict", "deep"],
)
def test_a_prefab_that_cannot_be_read_is_named(tmp_path, content, words):
    [sentence] = flat(tmp_path, instance(1, "Dog.prefab"), **({"Dog": content} if content else {})).unread
    assert words in sentence


def test_prefabs_that_contain_themselves_or_multiply_are_refused(tmp_path, monkeypatch):
    with pytest.raises(SetupError, match="contains itself"):
        flat(tmp_path, instance(1, "Dog.prefab"), Dog=instance(1, "Dog.prefab"))
    monkeypatch.setattr("compat_harness.formats.scenes.flattening.MAX_OBJECTS", 20)
    with pytest.raises(SetupError, match="limit of 20 objects"):
        flat(tmp_path, "".join(instance(number, "Dog.prefab") for number in (1, 2, 3)), Dog=DOG)


def test_overrides_of_arrays_keep_hex_as_hex():
    fields = {"Sizes": "03000000", "Tags": ["wall"]}
    for path, value in [("Sizes.Array.size", "3"), ("Sizes.Array.data[2]", "16"), ("Tags.Array.data[5]", "stale")]:
        overrides.apply(fields, path, value, None)
    assert fields == {"Sizes": "030000000300000010000000", "Tags": ["wall"]}
    with pytest.raises(ValueError, match="999999999"):
        overrides.apply(fields, "Tags.Array.size", "999999999", None)


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(-(2**31), 2**31 - 1), max_size=5))
def test_integers_survive_hex(numbers):
    [found] = documents.parse(f"{HEADER}--- !u!114 &1\nA:\n  sizes: {values.packed(numbers)}\n", "a")
    assert values.integers(found.fields, "Sizes") == tuple(numbers)


@settings(derandomize=True, max_examples=100)
@given(st.text("ab:{}[]-,*&' \n", max_size=30))
def test_any_text_is_read_or_refused(text):
    try:
        [found] = documents.parse(f"{HEADER}--- !u!1 &1\nA:\n  {text}", "a")
    except documents.UnreadableFile as error:
        assert "damaged" in error.message
    else:
        assert found.kind == "A"
