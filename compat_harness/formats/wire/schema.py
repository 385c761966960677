"""The part of the protocol that we read and write, under names of our own.

A revision may rename, renumber or drop a field. `WireFormat.declared_by` follows it, so the tap and the
simulated player use one set of names while the bytes are those that the revision declares.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from compat_harness.errors import SetupError
from compat_harness.system import protos

CONTINUE = 200
CLOSING = 400

_STANDARD: dict[str, dict[str, tuple[int, str]]] = {
    "Envelope": {"header": (1, "Header"), "unity_output": (2, "Output"), "unity_input": (3, "Input")},
    "Header": {"status": (1, "int32")},
    "Output": {"rl_output": (1, "Report"), "rl_initialization_output": (2, "PlayerHello")},
    "Input": {"rl_input": (1, "Orders"), "rl_initialization_input": (2, "TrainerHello")},
    "PlayerHello": {
        "name": (1, "string"),
        "communication_version": (2, "string"),
        "brain_parameters": (5, "*Brain"),
        "package_version": (7, "string"),
        "capabilities": (8, "Capabilities"),
    },
    "TrainerHello": {
        "seed": (1, "int32"),
        "communication_version": (2, "string"),
        "package_version": (3, "string"),
        "capabilities": (4, "Capabilities"),
    },
    "Capabilities": {
        "baseRLCapabilities": (1, "bool"),
        "concatenatedPngObservations": (2, "bool"),
        "compressedChannelMapping": (3, "bool"),
        "hybridActions": (4, "bool"),
        "trainingAnalytics": (5, "bool"),
        "variableLengthObservation": (6, "bool"),
        "multiAgentGroups": (7, "bool"),
    },
    "Brain": {
        "vector_action_size": (3, "*int32"),
        "vector_action_space_type": (6, "int32"),
        "brain_name": (7, "string"),
        "is_training": (8, "bool"),
        "action_spec": (9, "ActionSpec"),
    },
    "ActionSpec": {
        "num_continuous_actions": (1, "int32"),
        "num_discrete_actions": (2, "int32"),
        "discrete_branch_sizes": (3, "*int32"),
    },
    "Report": {"agentInfos": (2, "*AgentsEntry")},
    "AgentsEntry": {"key": (1, "string"), "value": (2, "Agents")},
    "Agents": {"value": (1, "*Agent")},
    "Agent": {
        "reward": (7, "float"),
        "done": (8, "bool"),
        "max_step_reached": (9, "bool"),
        "id": (10, "int32"),
        "action_mask": (11, "*bool"),
        "observations": (13, "*Observation"),
        "group_id": (14, "int32"),
        "group_reward": (15, "float"),
    },
    "Observation": {
        "shape": (1, "*int32"),
        "compression_type": (2, "int32"),
        "compressed_data": (3, "bytes"),
        "float_data": (4, "Floats"),
        "compressed_channel_mapping": (5, "*int32"),
        "dimension_properties": (6, "*int32"),
        "name": (8, "string"),
    },
    "Floats": {"data": (1, "*float")},
    "Orders": {"agent_actions": (1, "*ActionsEntry"), "command": (4, "int32"), "side_channel": (5, "bytes")},
    "ActionsEntry": {"key": (1, "string"), "value": (2, "Actions")},
    "Actions": {"value": (1, "*Action")},
    "Action": {
        "vector_actions": (1, "*float"),
        "continuous_actions": (6, "*float"),
        "discrete_actions": (7, "*int32"),
    },
}
_STANDARD_CONSTANTS = {"STEP": 0, "RESET": 1, "QUIT": 2, "discrete": 0, "continuous": 1, "PNG": 1}
# A field that the revision lacks gets an unused number, so it reads as empty and the peer ignores it.
_UNUSED_NUMBERS_FROM = 10_000


@dataclass(frozen=True)
class WireFormat:
    method: str
    fields: dict[str, dict[str, tuple[int, str]]]
    constants: dict[str, int]

    @classmethod
    def declared_by(cls, files: Iterable[Any]) -> "WireFormat":
        """From the `FileDescriptorProto`s that a revision embeds."""
        messages: dict[str, Any] = {}
        constants = dict(_STANDARD_CONSTANTS)
        methods = []
        for file in files:
            prefix = f".{file.package}" if file.package else ""
            _index(file.message_type, prefix, messages)
            values = (value for enum in file.enum_type for value in enum.value)
            constants |= {value.name: value.number for value in values if value.name in constants}
            for service in file.service:
                methods += [(f"/{prefix[1:]}.{service.name}/{m.name}", m.input_type) for m in service.method]
        path, envelope = next((m for m in methods if m[0].endswith("/Exchange")), methods[0] if methods else ("", ""))
        if envelope not in messages:
            raise SetupError("The generated protobuf code declares no gRPC service that can be read.")
        fields: dict[str, dict[str, tuple[int, str]]] = {}
        _follow("Envelope", messages[envelope], messages, fields)
        return cls(path, fields, constants)

    def declares(self, message: str, field: str) -> bool:
        return field in self.fields.get(message, {})

    def classes(self) -> dict[str, Any]:
        table = {}
        for message, standard in _STANDARD.items():
            unused = {name: (_UNUSED_NUMBERS_FROM + number, kind) for name, (number, kind) in standard.items()}
            table[message] = unused | self.fields.get(message, {})
        return protos.classes(table)


STANDARD = WireFormat("/communicator_objects.UnityToExternalProto/Exchange", _STANDARD, _STANDARD_CONSTANTS)


def _index(descriptors: Iterable[Any], prefix: str, messages: dict[str, Any]) -> None:
    for descriptor in descriptors:
        messages[f"{prefix}.{descriptor.name}"] = descriptor
        _index(descriptor.nested_type, f"{prefix}.{descriptor.name}", messages)


def _follow(ours: str, theirs: Any, messages: dict[str, Any], fields: dict[str, dict[str, tuple[int, str]]]) -> None:
    """Match fields by name, and the rest by number, since a rename keeps the number."""
    standard = _STANDARD[ours]
    by_name = {field.name.removesuffix("_deprecated"): field for field in theirs.field}
    by_number = {field.number: field for name, field in by_name.items() if name not in standard}
    fields[ours] = {}
    for name, (number, kind) in standard.items():
        field = by_name[name] if name in by_name else by_number.pop(number, None)
        if field is None:
            continue
        element = kind.lstrip("*")
        if element not in _STANDARD:
            element = _scalar_name(field)
        elif field.type_name in messages:
            _follow(element, messages[field.type_name], messages, fields)
        else:
            raise SetupError(f"The type of {theirs.name}.{field.name} is not a message that can be read.")
        fields[ours][name] = (field.number, ("*" if field.label == field.LABEL_REPEATED else "") + element)
    if ours == "Capabilities":
        fields[ours] |= {f.name: (f.number, "bool") for f in by_number.values() if f.type == f.TYPE_BOOL}


def _scalar_name(field: Any) -> str:
    name: str = field.Type.Name(field.type).removeprefix("TYPE_").lower()
    return {"enum": "int32", "message": "bytes"}.get(name, name)
