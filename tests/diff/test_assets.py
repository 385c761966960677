"""Changes to the C# that compile, and cost scenes and prefabs their scripts or values."""

import pytest

from tests.support.repository_diff import the
from tests.support.repository_memory import RUNTIME

BEHAVIOR = f"{RUNTIME}/Policies/BehaviorParameters.cs"


def test_a_script_keeps_its_prefabs_by_its_guid_alone(draft):
    draft.write({f"{BEHAVIOR}.meta": "fileFormatVersion: 2\nguid: 5d1c\n"})
    draft.commit()
    for suffix in ("", ".meta"):
        draft.move(BEHAVIOR + suffix, f"{RUNTIME}/BehaviorParameters.cs{suffix}")
    assert draft.changes() == []

    draft.edit(f"{RUNTIME}/BehaviorParameters.cs.meta", "5d1c", "77aa")
    finding = the(draft.changes(), "script-guid")
    assert (finding.level, finding.fix) == ("break", "Put `guid: 5d1c` back in its .meta file.")


@pytest.mark.parametrize(
    ("mark", "found"), [("", ["field-unserialised"]), ('[FormerlySerializedAs("m_BehaviorName")]', [])]
)
def test_a_renamed_serialised_field(draft, mark, found):
    draft.edit(BEHAVIOR, "m_BehaviorName", "m_Name")
    draft.edit(BEHAVIOR, "[SerializeField]", f"[SerializeField]{mark}")
    assert [finding.kind for finding in draft.changes() if finding.level == "break"] == found


def test_a_class_that_stops_being_a_component_is_not_told_to_keep_its_guid(draft):
    draft.write({f"{BEHAVIOR}.meta": "guid: 5d1c\n"})
    draft.commit()
    draft.edit(BEHAVIOR, " : MonoBehaviour", "")
    draft.edit(f"{BEHAVIOR}.meta", "5d1c", "77aa")
    assert [finding.kind for finding in draft.changes() if finding.level == "break"] == ["type-changed"]
