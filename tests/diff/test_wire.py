import re

import pytest
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field

from compat_harness.diff.finding import BOTH_NEW, EITHER_WAY, NEW_TRAINER, OLD_TRAINER
from tests.support.repository import TAGS, field
from tests.support.repository_diff import between, kinds, the
from tests.support.repository_memory import ENVS, RUNTIME

ENGINE = "e951342c-4f7e-11ea-b238-784f4387d1f7"
ENGINE_CSHARP = f"{RUNTIME}/SideChannels/EngineConfigurationChannel.cs"
ENGINE_PYTHON = f"{ENVS}/side_channel/engine_configuration_channel.py"


def agent_field(name, /, **values):
    return lambda schema: field(schema["AgentInfoProto"], name).MergeFrom(Field(**values))


def remove_reward(schema):
    schema["AgentInfoProto"].field.remove(field(schema["AgentInfoProto"], "reward"))


def join_oneof(schema):
    schema["AgentInfoProto"].oneof_decl.add(name="outcome")
    for name in ("reward", "done"):
        field(schema["AgentInfoProto"], name).oneof_index = 0


def swap_flags(schema):
    done, interrupted = (field(schema["AgentInfoProto"], name) for name in ("done", "max_step_reached"))
    done.number, interrupted.number = interrupted.number, done.number


def rename_header(schema):
    schema["HeaderProto"].name = "Preamble"
    field(schema["UnityMessageProto"], "header").type_name = ".communicator_objects.Preamble"


def test_an_untouched_tree_has_no_findings(draft):
    for tag in TAGS:
        draft.checkout(tag)
        assert draft.changes() == []


@pytest.mark.parametrize(
    ("kind", "named", "change"),
    [
        ("field-renumbered", "AgentInfoProto.reward", agent_field("reward", number=70)),
        ("field-renumbered", "AgentInfoProto.done", swap_flags),
        ("field-type", "float to double", agent_field("reward", type=Field.TYPE_DOUBLE)),
        ("field-type", "int32 to sint32", agent_field("id", type=Field.TYPE_SINT32)),
        ("field-label", "now repeated", agent_field("reward", label=Field.LABEL_REPEATED)),
        ("field-label", "oneof outcome", join_oneof),
        ("field-removed", "AgentInfoProto.reward", remove_reward),
        ("enum-renumbered", "CommandProto.QUIT", lambda s: setattr(s["CommandProto"].value[2], "number", 9)),
        ("enum-removed", "CommandProto.RESET", lambda s: s["CommandProto"].value.pop(1)),
        ("rpc-changed", "Bridge/Exchange", lambda s: setattr(s["UnityToExternalProto"], "name", "Bridge")),
        ("rpc-changed", "/Swap", lambda s: setattr(s["UnityToExternalProto"].method[0], "name", "Swap")),
    ],
)
def test_schema_breaks(draft, kind, named, change):
    draft.regenerate(change)
    found = draft.changes()
    assert kinds(found) == {kind, "unbumped-protocol"}
    assert any(named in f.message and f.direction == EITHER_WAY and f.fix and f.where for f in found)
    assert not kinds(found, "warning") & {"halves-disagree", "stale-generated-code"}


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("field-renamed", agent_field("group_reward", name="team_reward")),
        ("type-renamed", rename_header),
        ("enum-renamed", lambda s: setattr(s["CommandProto"].value[2], "name", "EXIT")),
        ("enum-added", lambda s: s["CommandProto"].value.add(name="PAUSE", number=3)),
        ("field-added", lambda s: s["HeaderProto"].field.add(name="hint", number=9, type=9, label=1)),
        ("field-type", agent_field("id", type=Field.TYPE_INT64)),
    ],
)
def test_schema_changes_that_keep_the_wire(draft, kind, change):
    draft.regenerate(change)
    found = draft.changes()
    assert not kinds(found)
    assert the(found, kind).level != "break"


@pytest.mark.parametrize(("side", "direction"), [("csharp", OLD_TRAINER), ("python", NEW_TRAINER)])
def test_a_change_to_one_side_has_a_direction_and_splits_the_halves(draft, side, direction):
    draft.regenerate(agent_field("reward", number=70), sides=(side,))
    found = draft.changes()
    assert the(found, "field-renumbered").direction == direction
    assert (the(found, "halves-disagree").level, the(found, "halves-disagree").direction) == (
        "break",
        BOTH_NEW,
    )


def test_a_half_that_catches_up_breaks_nothing(draft):
    draft.regenerate(agent_field("reward", number=70), sides=("python", "proto"))
    draft.commit()
    assert the(draft.changes(), "halves-disagree").level == "warning"
    draft.regenerate(agent_field("reward", number=70), sides=("csharp",))
    assert draft.changes() == []


def test_proto_files_that_are_ahead_are_a_warning(draft):
    draft.regenerate(agent_field("reward", number=70), sides=("proto",))
    [finding] = draft.changes()
    assert (finding.level, finding.kind) == ("warning", "stale-generated-code")
    assert finding.where.endswith("agent_info.proto")
    assert draft.tree.read(finding.where)


def test_a_proto_file_that_protoc_refuses_is_named(draft):
    draft.write({"protobuf-definitions/proto/bad.proto": 'syntax = "proto3"; message A { Unknown a = 1; }'})
    assert 'bad.proto:1:32: "Unknown" is not defined' in the(draft.changes(), "unread").message


@pytest.mark.parametrize(("version", "unbumped"), [("1.6.0", True), ("2.0.0", False)])
def test_only_a_bump_that_refuses_old_peers_covers_a_break(draft, version, unbumped):
    draft.regenerate(remove_reward)
    draft.set_protocol(version)
    assert kinds(draft.changes()) == {"field-removed", "unbumped-protocol" if unbumped else "protocol-refused"}


def test_a_compatible_bump_is_only_information(draft):
    draft.set_protocol("1.6.0")
    assert [(f.level, f.kind) for f in draft.changes()] == [("info", "protocol-compatible")]


def test_a_trainer_that_compares_strings_refuses_a_patch_bump(draft):
    draft.checkout("0.15.0")
    draft.set_protocol("0.15.1", old="0.15.0")
    assert the(draft.changes(), "protocol-refused").direction == EITHER_WAY


def test_a_bump_on_one_side_splits_the_halves(draft):
    draft.edit(f"{RUNTIME}/Academy.cs", '"1.5.0"', '"2.0.0"')
    assert kinds(draft.changes()) == {"protocol-refused", "halves-disagree"}


def test_port_flag(draft):
    for path in (f"{RUNTIME}/Academy.cs", f"{ENVS}/environment.py"):
        draft.edit(path, '"--mlagents-port"', '"--trainer-port"')
    found = draft.changes()
    assert kinds(found) == {"port-flag", "unbumped-protocol"}
    assert "--mlagents-port to --trainer-port" in the(found, "port-flag").message


def test_actions_for_done_agents(draft):
    draft.edit(f"{RUNTIME}/Communicator/RpcCommunicator.cs", "if (!info.done)", "")
    assert the(draft.changes(), "episode-end").direction == OLD_TRAINER
    assert the(between("0.15.0", "release_1"), "episode-end").direction == EITHER_WAY


def test_image_layout(draft):
    draft.edit(
        f"{ENVS}/rpc_utils.py",
        "np.array(image, dtype=np.float32)",
        "np.moveaxis(np.array(image), -1, 0)",
    )
    assert the(draft.changes(), "image-layout").direction == NEW_TRAINER


def test_a_field_that_gives_way_to_one_that_the_old_peer_lacks():
    finding = the([f for f in between("release_1", "release_15") if f.level == "break"], "field-abandoned")
    assert "AgentActionProto.vector_actions" in finding.message
    assert finding.direction == OLD_TRAINER


def test_a_field_that_falls_out_of_use(draft):
    draft.edit(f"{RUNTIME}/Communicator/GrpcExtensions.cs", "Reward = info.reward, ", "")
    finding = the(draft.changes(), "field-abandoned")
    assert finding.level == "warning"
    assert "AgentInfoProto.reward" in finding.message


def test_side_channel_id(draft):
    for path in (ENGINE_CSHARP, ENGINE_PYTHON):
        draft.edit(path, ENGINE, ENGINE.replace("e951", "0000"))
    assert the(draft.changes(), "side-channel-id").direction == EITHER_WAY


def test_side_channel_removed_and_added(draft):
    draft.remove(ENGINE_CSHARP)
    assert the(draft.changes(), "side-channel-removed").direction == OLD_TRAINER
    assert not kinds(between(draft.tree, draft.committed), surface="wire")


def test_side_channel_framing(draft):
    draft.checkout("0.15.0")
    draft.remove(f"{RUNTIME}/SideChannels")
    draft.write({f"{RUNTIME}/SideChannel.cs": "enum SideChannelType { EngineSettings = 2 }"})
    assert "GUID to an int32" in the(draft.changes(), "side-channel-framing").message


def test_side_channel_tag(draft):
    draft.edit(ENGINE_PYTHON, "TIME_SCALE = 2", "TIME_SCALE = 7")
    assert the(draft.changes(), "side-channel-tag").direction == NEW_TRAINER


def test_a_payload_that_changes_on_both_sides_is_a_break(draft):
    draft.edit(ENGINE_CSHARP, "ChannelId =", "msg.ReadFloat32(); ChannelId =")
    draft.commit()
    draft.edit(ENGINE_PYTHON, "write_float32(", "write_int32(")
    assert the(draft.changes(), "side-channel-payload").level == "warning"
    draft.edit(ENGINE_CSHARP, "ReadFloat32", "ReadInt32")
    assert the(draft.changes(), "side-channel-payload").level == "break"


def test_capability_withdrawn(draft):
    draft.edit(
        f"{RUNTIME}/Communicator/UnityRLCapabilities.cs",
        "hybridActions = true",
        "hybridActions = false",
    )
    finding = the(draft.changes(), "capability-withdrawn")
    assert "hybridActions" in finding.message
    assert finding.direction == OLD_TRAINER


def test_moves_namespaces_and_comments_do_not_touch_the_wire(draft):
    draft.move(f"{RUNTIME}/Communicator", f"{RUNTIME}/Grpc/Moved")
    draft.move(f"{RUNTIME}/Grpc/Moved/UnityRLCapabilities.cs", f"{RUNTIME}/Grpc/UnityRLCapabilities.cs")
    draft.move(ENGINE_CSHARP, f"{RUNTIME}/SideChannels/Engine.cs")
    draft.edit(f"{RUNTIME}/Academy.cs", "namespace Unity.MLAgents", "// Why.\nnamespace Learning")
    draft.edit(f"{ENVS}/environment.py", "import atexit", '"""Why."""\nimport atexit  # And why.')
    assert [finding for finding in draft.changes() if finding.surface == "wire"] == []


def test_an_enum_value_that_no_code_names_is_only_a_warning(draft):
    draft.regenerate(lambda schema: schema["CommandProto"].value.add(name="PAUSE", number=3))
    found = between(draft.tree, draft.committed)
    assert [(finding.level, finding.kind) for finding in found] == [("warning", "enum-removed")]


def test_another_spelling_of_the_rule_for_done_agents_is_no_break(draft):
    draft.edit(f"{RUNTIME}/Communicator/RpcCommunicator.cs", "!info.done", "info.done == false")
    assert not kinds(draft.changes())


def test_labels_that_are_only_printed_may_fall_out_of_use(draft):
    draft.checkout("release_1")
    sent = "brain.VectorActionDescriptions.AddRange(labels); return new AgentInfoProto"
    draft.edit(f"{RUNTIME}/Communicator/GrpcExtensions.cs", "return new AgentInfoProto", sent)
    draft.write({f"{ENVS}/brain.py": "import communicator_objects\nprint(proto.vector_action_descriptions)"})
    found = between(draft.tree, "release_19")
    assert [f for f in found if f.kind == "field-abandoned" and "descriptions" in f.message] == []


def test_a_side_channel_that_only_one_half_gains(draft):
    source = draft.tree.text(ENGINE_CSHARP).replace("EngineConfiguration", "Weather").replace("e951", "0000")
    draft.write({f"{RUNTIME}/SideChannels/WeatherChannel.cs": source})
    assert "Only C# has the side channel WeatherChannel" in the(draft.changes(), "side-channel-one-sided").message


@pytest.mark.parametrize(("read", "level"), [("ReadBoolean", "info"), ("ReadString", "warning")])
def test_both_halves_must_append_the_same_value(draft, read, level):
    draft.edit(ENGINE_CSHARP, "ChannelId =", f"msg.{read}(); ChannelId =")
    draft.edit(
        ENGINE_PYTHON, "write_int32(capture_frame_rate)", "write_int32(capture_frame_rate); msg.write_bool(True)"
    )
    assert the(draft.changes(), "side-channel-payload").level == level


def test_changed_logic_names_its_method_and_a_run_of_the_real_csharp(draft):
    draft.edit(f"{RUNTIME}/Agent.cs", "m_Info.done = true;", "m_Info.done = m_Reward < 0;")
    [finding] = draft.changes()
    assert re.search(r"Agent.NotifyAgentDone \(line \d+\)", finding.message)
    assert "--player=dotnet --check=train --check=echo" in finding.fix
