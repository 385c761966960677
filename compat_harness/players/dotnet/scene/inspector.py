"""Sets up the package's components as a user would in Unity's Inspector, in every era.

A field is given under each name that it has had. The host, like Unity, ignores the names that a script lacks.
"""

from dataclasses import replace
from enum import IntEnum
from typing import Any

from compat_harness.behaviors import Behavior
from compat_harness.players.dotnet.scene.document import Component, GameObject, script

# As a decision period: the agent asks for each decision itself.
ON_DEMAND = 0


class SensorSource(IntEnum):
    """As in SensorSource.cs."""

    ARRAY = 0
    TEXTURE = 1
    BUFFER = 2
    ALPHA_TEXTURE = 3


def academy(parameters: dict[str, float] | None = None) -> GameObject:
    """Package 0.12 takes only the reset parameters that its Academy declares."""
    declared = [{"key": key, "value": value} for key, value in (parameters or {}).items()]
    return GameObject("Academy", [script("SceneAcademy", resetParameters={"m_ResetParameters": declared})])


def behavior_parameters(behavior: Behavior, vector_size: int, stacks: int = 1, observables: bool = False) -> Component:
    action_size = behavior.discrete or [behavior.continuous]
    is_continuous = not behavior.discrete
    brain = {
        "VectorObservationSize": vector_size,
        "vectorObservationSize": vector_size,
        "NumStackedVectorObservations": stacks,
        "numStackedVectorObservations": stacks,
        "m_ActionSpec": {"m_NumContinuousActions": behavior.continuous, "BranchSizes": behavior.discrete},
        "VectorActionSize": action_size,
        "vectorActionSize": action_size,
        "VectorActionSpaceType": is_continuous,
        "vectorActionSpaceType": is_continuous,
        "VectorActionDescriptions": [],
        "vectorActionDescriptions": [],
        "hasUpgradedBrainParametersWithActionSpec": True,
    }
    return script(
        "BehaviorParameters",
        m_BrainParameters=brain,
        m_BehaviorName=behavior.name,
        TeamId=behavior.team,
        m_TeamID=behavior.team,
        m_ObservableAttributeHandling=observables,
    )


def agent(name: str, behavior: Behavior, /, **fields: Any) -> Component:
    """`name` is a subclass of PortableAgent, and `fields` are its own."""
    before_0_14 = {
        "maxStep": behavior.max_steps,
        "resetOnDone": True,
        "onDemandDecision": behavior.decision_period == ON_DEMAND,
        "numberOfActionsBetweenDecisions": behavior.decision_period,
    }
    return script(
        name,
        MaxStep=behavior.max_steps,
        maxStep=behavior.max_steps,
        agentParameters=before_0_14,
        branches=behavior.discrete,
        **fields,
    )


def decision_requester(behavior: Behavior, repeats: bool = True) -> Component:
    """Before 0.14 there is no such component, and the agent holds its own period."""
    requester = script(
        "DecisionRequester",
        DecisionPeriod=behavior.decision_period,
        TakeActionsBetweenDecisions=repeats,
        RepeatAction=repeats,
    )
    return replace(requester, optional=True)


def sensor(name: str, shape: tuple[int, ...], source: SensorSource = SensorSource.ARRAY, **fields: Any) -> Component:
    """`fields` are those of SensorSlot.cs."""
    return script("SensorSlot", sensorName=name, shape=shape, source=source, **fields)
