import pytest

from tests.support.repository_diff import the
from tests.support.repository_memory import PACKAGE, RUNTIME

MANIFEST = f"{PACKAGE}/package.json"
SETUP = "ml-agents-envs/setup.py"


@pytest.mark.parametrize(
    ("path", "old", "new", "level", "said"),
    [
        (MANIFEST, '"2020.3"', '"6000.0"', "break", "now needs Unity 6000.0 or later, where it needed 2020.3"),
        (MANIFEST, '"2020.3"', '"2019.4"', "info", "now needs Unity 2019.4"),
        (MANIFEST, '"unity"', '"dependencies": {"a": "1"}, "unity"', "info", "now depends on a 1"),
        (SETUP, 'requires=">=3.6.1"', 'requires=">=3.6.1,<3.11"', "break", "Python >=3.6.1,<3.11"),
        (SETUP, 'requires=">=3.6.1"', 'requires=">=3.6"', "info", "Python >=3.6,"),
        (SETUP, "'cloudpickle'", "'cloudpickle==2.0'", "warning", "cloudpickle ==2.0, where it took (any version)"),
        (SETUP, "'cloudpickle'", "'cloudpickle', 'filelock>=3'", "info", "now requires filelock >=3"),
        (SETUP, "'cloudpickle',", "", "info", "no longer requires cloudpickle"),
        (SETUP, "'cloudpickle'", "'cloud pickle'", "warning", "Unread"),
    ],
)
def test_a_changed_requirement(draft, path, old, new, level, said):
    draft.edit(path, old, new)
    [finding] = draft.changes()
    assert (finding.level, finding.surface) == (level, "requirements")
    assert said in finding.message


def test_another_spelling_is_no_change(draft):
    draft.edit(SETUP, "'cloudpickle'", "'CloudPickle '")
    assert draft.changes() == []


def test_a_dependency_that_is_raised_and_then_made_optional(draft):
    draft.edit(MANIFEST, '"unity"', '"dependencies": {"com.unity.barracuda": "2.0.0"}, "unity"')
    draft.commit()
    draft.edit(MANIFEST, '"2.0.0"', '"2.3.1"')
    assert "barracuda 2.3.1, where it was 2.0.0" in the(draft.changes(), "dependency-changed").message

    draft.edit(MANIFEST, '"com.unity.barracuda": "2.3.1"', "")
    draft.write({f"{RUNTIME}/A.asmdef": '{"versionDefines": [{"name": "com.unity.barracuda", "expression": "2"}]}'})
    assert "add it to the project's manifest" in the(draft.changes(), "dependency-changed").action
