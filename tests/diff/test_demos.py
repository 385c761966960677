"""The demo surface."""

import pytest

from compat_harness.diff.finding import BOTH_NEW, NEW_TRAINER, OLD_TRAINER
from tests.support.repository import field
from tests.support.repository_diff import kinds
from tests.support.repository_memory import RUNTIME, TRAINERS

WRITER = f"{RUNTIME}/Demonstrations/DemonstrationWriter.cs"
METADATA = f"{RUNTIME}/Demonstrations/DemonstrationMetaData.cs"
READER = f"{TRAINERS}/demo_loader.py"
WRITING = """
internal class DemonstrationWriter
{
    const int MetaDataBytes = 32;
    internal void Begin(Brain brain) { file.Seek(MetaDataBytes + 1, 0); brain.WriteDelimitedTo(file); }
    internal void End(Totals totals) { file.Seek(0, 0); totals.WriteDelimitedTo(file); }
}
"""
MORE_ROOM = (WRITER, "= 32", "= 64")
LATER_START = (READER, "INITIAL_POS = 33", "INITIAL_POS = 65")
NEXT_VERSION = (METADATA, "= 1", "= 2")


@pytest.fixture(autouse=True)
def recording(draft):
    draft.write({WRITER: WRITING, METADATA: "internal class DemonstrationMetaData { const int ApiVersion = 1; }"})
    draft.commit()


@pytest.mark.parametrize(
    ("edits", "directions"),
    [
        ([MORE_ROOM], {BOTH_NEW, OLD_TRAINER}),
        ([LATER_START], {BOTH_NEW, NEW_TRAINER}),
        ([MORE_ROOM, LATER_START], {NEW_TRAINER, OLD_TRAINER}),
        ([NEXT_VERSION], {BOTH_NEW, OLD_TRAINER}),
        ([NEXT_VERSION, (READER, "[0, 1]", "[0, 1, 2]")], {OLD_TRAINER}),
        ([(READER, "[0, 1]", "[0]")], {BOTH_NEW, NEW_TRAINER}),
        ([(READER, "[0, 1]", "[0, 1, 2]"), (WRITER, "brain", "parameters")], set()),
    ],
)
def test_who_cannot_read_whose_demos(draft, edits, directions):
    for edit in edits:
        draft.edit(*edit)
    found = {(f.level, f.surface, f.kind, f.direction) for f in draft.changes()}
    assert found == {("break", "demo", "demo-layout", direction) for direction in directions}


@pytest.mark.parametrize(
    ("edit", "kind", "said"),
    [
        ((WRITER, "brain.WriteDelimitedTo", "brain.WriteTo"), "logic-changed", "DemonstrationWriter.Begin"),
        ((READER, "obs_decoded == 1", "obs_decoded == 2"), "logic-changed", "load_demonstration"),
        ((WRITER, "MetaDataBytes + 1", "Room()"), "unread", "in an unknown way"),
        ((READER, "INITIAL_POS = 33", "INITIAL_POS = start()"), "unread", "INITIAL_POS"),
    ],
)
def test_what_reading_cannot_decide_is_a_warning(draft, edit, kind, said):
    draft.edit(*edit)
    [finding] = draft.changes()
    assert (finding.level, finding.surface, finding.kind) == ("warning", "demo", kind)
    assert said in finding.message


def test_a_message_that_only_demos_hold(draft):
    draft.regenerate(lambda schema: setattr(field(schema["DemonstrationMetaProto"], "number_steps"), "number", 70))
    assert kinds(draft.changes())
