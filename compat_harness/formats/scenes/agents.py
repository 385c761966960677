"""The behaviour of one agent in a flattened scene."""

from functools import cached_property

from compat_harness.behaviors import Behavior
from compat_harness.formats.scenes import sensors, values
from compat_harness.formats.scenes.code import AGENT, ScriptClass, literal
from compat_harness.formats.scenes.loader import SceneLoader
from compat_harness.formats.scenes.scene import Scene, UnityObject

HEURISTIC_ONLY, INFERENCE_ONLY = "Heuristic Only", "Inference Only"
_TYPES_THAT_NEVER_TRAIN = {1: HEURISTIC_ONLY, 2: INFERENCE_ONLY}
_OBSERVE_NONE, _OBSERVE_OWN_CLASS = 0, 1


def is_behavior_parameters(component: UnityObject) -> bool:
    return component.kind == "MonoBehaviour" and all(
        values.field(component.fields, name) is not None for name in ("BehaviorName", "BrainParameters")
    )


def is_sensor(class_name: str) -> bool:
    return "SensorComponent" in class_name


def is_actuator(class_name: str) -> bool:
    return "ActuatorComponent" in class_name


def changes_behaviors(added: str) -> bool:
    """Whether a component of this class bears on a behaviour's shapes, or makes a new one."""
    return is_sensor(added) or is_actuator(added) or added.endswith((AGENT, "BehaviorParameters"))


def scripts_on(scene: Scene, game_object: UnityObject) -> list[UnityObject]:
    """The scripts on a GameObject. Those of a user interface are skipped, since they observe nothing."""
    components = scene.components(game_object)
    is_interface = any(component.kind in ("Canvas", "CanvasRenderer") for component in components)
    return [] if is_interface else [component for component in components if component.kind == "MonoBehaviour"]


class SceneAgent:
    """The GameObject that has these Behavior Parameters. `unread` fills as it is read."""

    def __init__(self, parameters: UnityObject, owner: UnityObject, scene: Scene, loader: SceneLoader) -> None:
        self._parameters = parameters.fields
        self._brain = values.field(parameters.fields, "BrainParameters")
        self._owner = owner
        self._scene = scene
        self._loader = loader
        self._code = loader.code
        self.name = values.text(parameters.fields, "BehaviorName")
        self.model_guid = values.text(values.field(parameters.fields, "Model"), "guid")
        self.unread: list[str] = []
        # Those of the unread parts that leave its shapes unknown, as phrases.
        self.unread_shapes: list[str] = []

    @property
    def path(self) -> str:
        """Its place in Unity's Hierarchy window."""
        line = [self._owner]
        while (parent := self._scene.parent(line[-1])) and parent not in line:
            line.append(parent)
        return "/".join(each.name for each in reversed(line) if each.name)

    @property
    def components(self) -> list[UnityObject]:
        return self._scene.components(self._owner)

    @property
    def components_in_use(self) -> list[UnityObject]:
        """Its own, and those below it if it takes their sensors. One that is switched off counts only as a sensor."""
        return [
            each
            for each in self._attached("UseChildSensors")
            if each.fields.get("m_Enabled") != "0" or any(map(is_sensor, self._code.classes(each.script)))
        ]

    @property
    def is_switched_on(self) -> bool:
        return self._scene.is_active(self._owner) and bool(self.script and self.script.fields.get("m_Enabled") != "0")

    @property
    def only_runs_as(self) -> str | None:
        """Its Behavior Type, unless that is the one which trains."""
        return _TYPES_THAT_NEVER_TRAIN.get(values.number(self._parameters, "BehaviorType", "UseHeuristic"))

    @property
    def vector_size(self) -> int:
        return values.number(self._brain, "VectorObservationSize")

    @cached_property
    def agent_components(self) -> list[UnityObject]:
        """Those that derive from Agent. One whose source is absent is recognised by its saved fields."""
        known = [each for each in self.components if each.script and AGENT in self._code.classes(each.script)]
        return (
            known or [each for each in self.components if values.field(each.fields, "MaxStep", "agentParameters")][:1]
        )

    @cached_property
    def script(self) -> UnityObject | None:
        """Unity adds a plain Agent along with a Decision Requester, and the user's own script may come after it."""

        def rank(component: UnityObject) -> tuple[bool, bool]:
            return component.fields.get("m_Enabled") == "0", not self._code.lineage(component.script)

        return min(self.agent_components, key=rank, default=None)

    def reason_not_to_train(self) -> str | None:
        if self.script is None:
            return "no Agent script is beside the Behavior Parameters"
        if not self.is_switched_on:
            return "switched off in the scene"
        return f"set to {self.only_runs_as}" if self.only_runs_as else None

    @cached_property
    def behavior(self) -> Behavior:
        found = [*self._observed_members(), *self._sensor_components(), *self._vector_sensor()]
        found.sort(key=lambda sensor: sensor.name.casefold())
        continuous, discrete = self._actions()
        return Behavior(
            name=self.name,
            observations=tuple(sensor.shape for sensor in found),
            sensors=tuple(sensor.name for sensor in found),
            continuous=continuous,
            discrete=discrete,
            team=values.number(self._parameters, "TeamId"),
            decision_period=self._decision_period(),
            max_steps=self._max_steps(),
            raw_images=any(sensor.is_raw_image for sensor in found),
        )

    @cached_property
    def names_in_code(self) -> list[str]:
        """The behaviours to which the agent's own script moves it, with `SetModel`."""
        names = []
        for source in self.sources:
            for argument in source.models_set():
                saved = values.text(self.script and self.script.fields, argument.removeprefix("m_"))
                if name := literal(argument) or saved or literal(source.first_value(argument)):
                    names.append(name)
                else:
                    self._not_read(f"the behaviour name that {source.name} gives to SetModel", is_a_shape=False)
        return list(dict.fromkeys(names))

    @property
    def sources(self) -> list[ScriptClass]:
        return self._code.lineage(self.script.script if self.script else None)

    def _not_read(self, what: str, *, is_a_shape: bool = True) -> None:
        if is_a_shape:
            self.unread_shapes.append(what)
        self.unread.append(f"Not read in the behaviour {self.name}: {what}.")

    def _vector_sensor(self) -> list[sensors.Sensor]:
        size = self.vector_size
        stacks = values.number(self._brain, "NumStackedVectorObservations")
        return [sensors.stacked(f"VectorSensor_size{size}", (size,), stacks)] if size > 0 else []

    def _observed_members(self) -> list[sensors.Sensor]:
        handling = values.number(self._parameters, "ObservableAttributeHandling")
        if handling == _OBSERVE_NONE:
            return []
        if not self.sources:
            self._not_read("its [Observable] members, because the agent's source is not in the project")
        found = []
        for source in self.sources[:1] if handling == _OBSERVE_OWN_CLASS else self.sources:
            for member in source.observables():
                if sensor := sensors.of_observable(member):
                    found.append(sensor)
                else:
                    self._not_read(f"the size of {member.name}, an [Observable] of type {member.type}")
        return found

    def _attached(self, children_setting: str) -> list[UnityObject]:
        owners = [self._owner]
        if values.number(self._parameters, children_setting, default=1):
            owners = self._scene.when_switched_on(self._owner)
        return [script for owner in owners for script in scripts_on(self._scene, owner)]

    def _sensor_components(self) -> list[sensors.Sensor]:
        found = []
        for component in self._attached("UseChildSensors"):
            classes = self._code.classes(component.script)
            if sensor := sensors.of_component(component, self._scene, self._loader):
                found.append(sensor)
            elif any(map(is_sensor, classes)):
                self._not_read(f"the observations of the sensor {classes[0]}, which C# code decides")
            elif not classes and not self._is_understood(component):
                guid = component.script.guid if component.script else "none"
                what = f"a script whose source is not in the project (GUID {guid}), which may be a sensor"
                self._not_read(what, is_a_shape=self._shows_signs_of_a_sensor(component, guid))
        return found

    def _shows_signs_of_a_sensor(self, component: UnityObject, guid: str) -> bool:
        """Most absent scripts belong to Unity's other packages, such as labels, lights and cameras."""
        names = " ".join(component.fields).lower()
        return "sensor" in names or "observ" in names or self._loader.assets.find(guid, ".dll") is not None

    def _is_understood(self, component: UnityObject) -> bool:
        asks_for_decisions = values.field(component.fields, "DecisionPeriod") is not None
        return component is self.script or asks_for_decisions or is_behavior_parameters(component)

    def _actions(self) -> tuple[int, tuple[int, ...]]:
        for component in self._attached("UseChildActuators"):
            classes = self._code.classes(component.script)
            if any(map(is_actuator, classes)):
                self._not_read(f"the actions of the actuator {classes[0]}, which C# code decides")
        spec = values.field(self._brain, "ActionSpec")
        continuous, branches = values.number(spec, "NumContinuousActions"), self._sizes(spec, "BranchSizes")
        if continuous or branches or values.number(self._brain, "hasUpgradedBrainParametersWithActionSpec"):
            return continuous, branches
        # Before Release 13 a behaviour has one kind of action.
        sizes = self._sizes(self._brain, "VectorActionSize")
        is_continuous = values.number(self._brain, "VectorActionSpaceType") == 1
        return (sum(sizes[:1]), ()) if is_continuous else (0, sizes)

    def _sizes(self, fields: object, name: str) -> tuple[int, ...]:
        sizes = values.integers(fields, name)
        if sizes is None:
            self._not_read(f"{name}, which is not a list of numbers")
        return sizes or ()

    def _decision_period(self) -> int:
        periods = [values.number(each.fields, "DecisionPeriod") for each in self._scene.components(self._owner)]
        old_settings = values.field(self.script and self.script.fields, "agentParameters")
        return max(1, *periods, values.number(old_settings, "numberOfActionsBetweenDecisions"))

    def _max_steps(self) -> int:
        fields = self.script.fields if self.script else {}
        steps = values.number(fields, "MaxStep")
        if steps or values.number(fields, "hasUpgradedFromAgentParameters"):
            return steps
        return values.number(values.field(fields, "agentParameters"), "MaxStep")
