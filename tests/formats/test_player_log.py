"""Whose exception a player logged, and why it gave up, in the forms that Unity and .NET write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.formats.logs.player_log import PlayerLog

THROWN = "NullReferenceException: Object reference not set to an instance of an object"
IN_PACKAGE = "  at Unity.MLAgents.Agent.SendInfo () [0x00010] in <0a1b>:0 "
IN_GAME = "  at Ball3DAgent.OnActionReceived (Unity.MLAgents.Actuators.ActionBuffers b) [0x0] in <0a1b>:0 "
IN_LIBRARY = "  at System.Collections.Generic.List`1[T].get_Item (System.Int32 index) [0x9] in <0a1b>:0 "


def read(*lines):
    log = PlayerLog()
    for line in lines:
        log.read(line)
    return log


@pytest.mark.parametrize(
    ("lines", "whose"),
    [
        ([THROWN, IN_PACKAGE, IN_GAME], "package"),
        ([THROWN, IN_LIBRARY, IN_PACKAGE], "package"),
        ([THROWN, "Parameter name: index", "  at MLAgents.Academy.Step () in Academy.cs:4"], "package"),
        ([THROWN, "Unity.MLAgents.Agent.SendInfo () (at Library/Agent.cs:10)"], "package"),
        ([f"Error processing SideChannel message: System.{THROWN}", IN_PACKAGE], "package"),
        ([THROWN, IN_GAME, IN_PACKAGE], "game"),
        ([THROWN, "  at Unity.MLAgentsExamples.GroundContact.OnCollisionEnter ()", IN_PACKAGE], "game"),
        (["GRPC Exception: Stream removed. Disconnecting from trainer.", IN_PACKAGE], None),
        (["Told of an IOException: fine", "UnityEngine.Debug:Log(Object)", "Unity.MLAgents.Academy:Start()"], None),
        ([THROWN, "", IN_PACKAGE], None),
        *(
            ([THROWN, f"  at {library}.Worker.Schedule ()", IN_PACKAGE], "package")
            for library in ("Barracuda", "Unity.Barracuda", "Unity.Sentis", "Unity.InferenceEngine")
        ),
        ([THROWN, "  at BarracudaHunt.Shark.Bite ()", IN_PACKAGE], "game"),
    ],
)
def test_the_innermost_frame_that_is_no_librarys_decides(lines, whose):
    log = read(*lines)
    assert (bool(log.package_exception), bool(log.game_exception)) == (whose == "package", whose == "game")


def test_the_reason_for_giving_up_is_the_complaint_before_it():
    complaint = "Python package version (0.29.0) will produce model files that are incompatible with this version."
    stack = ["UnityEngine.Debug:LogErrorFormat(String, Object[])", "", "(Filename: Debug.bindings.h Line: 35)"]
    gave_up = "Couldn't connect to trainer on port 5005. Will perform inference instead."
    assert read("Mono path[0] = 'Managed'", complaint, *stack, gave_up).gave_up_saying == complaint
    assert read("Mono path[0] = 'Managed'", gave_up).gave_up_saying == gave_up
    assert read(complaint).gave_up_saying is None


@given(st.lists(st.text(max_size=30) | st.sampled_from([THROWN, IN_GAME, IN_LIBRARY])))
def test_nothing_is_the_packages_without_a_frame_of_its_own(lines):
    assert read(*lines).package_exception is None
