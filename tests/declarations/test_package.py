from dataclasses import replace

import pytest

from compat_harness.compatibility import catalog
from compat_harness.declarations.fact import substitutions
from compat_harness.declarations.package import PackageDeclarations
from compat_harness.errors import SetupError
from tests.support.repository import TAGS
from tests.support.repository_memory import PACKAGE, RUNTIME, release

ACADEMY = f"{RUNTIME}/Academy.cs"
COMMUNICATOR = f"{RUNTIME}/Communicator/RpcCommunicator.cs"
LOADER = f"{RUNTIME}/Inference/BarracudaModelParamLoader.cs"
QUEUEING = "m_Waiting[behaviorName].Add(info.id);"
IN_EVERY_ERA = (
    *("protocol", "port_flag", "episode_end", "side_channel_ids", "team_in_name", "channels_first"),
    *("model_versions", "model_formats", "loads_version_2_memory", "refuses_trainers_above"),
    *("override_formats", "writes_reward_gauge"),
)


def communicator(body):
    source = f"class RpcCommunicator {{ void PutObservations(string behaviorName, AgentInfo info) {{\n{body}\n}} }}"
    return PackageDeclarations(release().written({COMMUNICATOR: source}))


@pytest.mark.parametrize("tag", TAGS)
def test_each_eras_source_reads_as_its_row(tag):
    read, catalogued = PackageDeclarations(release(tag)), PackageDeclarations(release=catalog.find_package(tag))
    for name in IN_EVERY_ERA:
        assert (getattr(read, name).origin, getattr(catalogued, name).origin) == ("read", "catalogued")
        assert getattr(read, name).value == getattr(catalogued, name).value, name


def test_a_row_alone_is_no_substitute_and_lacks_what_it_has_no_column_for():
    declared = PackageDeclarations(release=catalog.find_package("release_19"))
    assert substitutions(declared.port_flag) == []
    assert declared.port_flag.read is None
    with pytest.raises(SetupError, match="side channels"):
        declared.side_channels.required()


def test_the_row_stands_in_for_what_is_unread_and_is_named():
    tree = release().edited(ACADEMY, '= "--mlagents-port"', "= Settings.Flag()")
    assert PackageDeclarations(tree).port_flag.origin == "unread"
    declared = PackageDeclarations.with_nearest_release(tree)
    assert (declared.port_flag.origin, declared.port_flag.value) == ("catalogued", "--mlagents-port")
    assert declared.port_flag.read is None
    [note] = substitutions(declared.protocol, declared.port_flag)
    assert "port flag" in note
    assert "catalogue's value for 2.2.1-exp.1" in note


def test_an_academy_that_does_not_parse_still_has_a_nearest_release():
    declared = PackageDeclarations.with_nearest_release(release().edited(ACADEMY, "const string k_Api", "<<<<<<< k_"))
    assert declared.release.tag == "release_19"
    assert "does not parse as C#, at line 7" in declared.protocol.why
    with pytest.raises(SetupError, match="holds no C# package"):
        PackageDeclarations.with_nearest_release(release().without(PACKAGE))


def test_a_renamed_port_flag_is_read_with_its_new_value():
    tree = release().edited(ACADEMY, "k_PortCommandLineFlag", "k_Flag").edited(ACADEMY, "--mlagents-port", "--link")
    assert PackageDeclarations(tree).port_flag.read == "--link"


@pytest.mark.parametrize(
    ("old", "new", "protocol"),
    [
        ('"1.5.0"', '"1." + @"6.0"', "1.6.0"),
        ("const string k_ApiVersion", '// k_ApiVersion = "9.0.0"\nconst string k_ApiVersion', "1.5.0"),
        ("StepCount += 1;", 'var p = new P { unityCommunicationVersion = "1.7.0" };', "1.7.0"),
        ('"1.5.0";', '"1.5.0";\n#else\nconst string k_ApiVersion = "2.0.0";\n#endif\n', None),
        ('"1.5.0"', "Versions.Current()", None),
    ],
)
def test_forms_of_the_protocol_version(old, new, protocol):
    assert PackageDeclarations(release().edited(ACADEMY, old, new)).protocol.read == protocol


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        (QUEUEING, "answered"),
        (f"{QUEUEING} if (info.done) m_Last[behaviorName].Remove(info.id);", "answered"),
        (f"if (!info.done) {QUEUEING}", "unanswered"),
        (f"if (info.done == false) {{ {QUEUEING} }}", "unanswered"),
        (f"if (true != (info.done)) {QUEUEING}", "unanswered"),
        (f"if (info.done is false) {QUEUEING}", "unanswered"),
        (f"if (info.done) {{ }} else {QUEUEING}", "unanswered"),
        (f"if (info.done) {{ Forget(); return; }} {QUEUEING}", "unanswered"),
        (f"if (IsLive(info)) {QUEUEING}", None),
        (f"var over = info.done; if (over) return; {QUEUEING}", None),
        (f"if (info.done) {QUEUEING}", None),
        (f"{QUEUEING} if (info.done) m_Waiting[behaviorName].Remove(info.id);", None),
        (f"#if FAST\nif (!info.done)\n#endif\n{QUEUEING}", None),
        ("if (!info.done) Queue(info);", None),
    ],
)
def test_the_episode_end_is_read_from_the_logic_or_not_at_all(body, rule):
    assert communicator(body).episode_end.read == rule


@pytest.mark.parametrize(("test", "highest"), [("v > {}", "0.25.999"), ("v >= {}", None), ("Newer(v, {})", None)])
def test_the_highest_trainer(test, highest):
    bounds = 'class PythonTrainerVersions { static Version s_MaxCompatibleVersion = new Version("0.25.999"); }'
    tree = communicator(f"if ({test.format('PythonTrainerVersions.s_MaxCompatibleVersion')}) Refuse();").tree
    fact = PackageDeclarations(tree.written({f"{RUNTIME}/Constants.cs": bounds})).refuses_trainers_above
    assert (fact.origin, fact.value) == ("read" if highest else "unread", highest)


def test_channel_first_is_read_from_the_writer():
    tree = release().edited(f"{RUNTIME}/Sensors/ObservationWriter.cs", "int h, int w, int ch", "int ch, int h, int w")
    assert PackageDeclarations(tree).channels_first.read is True


@pytest.mark.parametrize(
    ("name", "path", "old", "new"),
    [
        ("channels_first", f"{RUNTIME}/Sensors/ObservationWriter.cs", "int ch", "int depth"),
        ("team_in_name", f"{RUNTIME}/Policies/BehaviorParameters.cs", "?team=", "#"),
        ("capabilities", f"{RUNTIME}/Communicator/UnityRLCapabilities.cs", "hybridActions = true", "hybridActions"),
        ("capabilities", ACADEMY, "StepCount += 1;", "Send(new UnityRLCapabilities(false));"),
        ("side_channels", f"{RUNTIME}/SideChannels/StatsSideChannel.cs", "new Guid(k_", "Ids.For(k_"),
        ("model_versions", LOADER, "= MLAgents2_0", "= MLAgents2_0 + 1"),
        ("loads_version_2_memory", LOADER, "memorySize > 0", "memorySize > 8"),
        ("tensor_names", f"{RUNTIME}/Inference/TensorNames.cs", '"epsilon"', 'Name("epsilon")'),
        ("minimum_unity", f"{PACKAGE}/package.json", '"unity":', '"unity"'),
    ],
)
def test_an_unknown_form_is_unread(name, path, old, new):
    assert getattr(PackageDeclarations(release()), name).origin == "read"
    fact = getattr(PackageDeclarations(release().edited(path, old, new)), name)
    assert (fact.origin, fact.value) == ("unread", None)
    assert fact.why


def test_line_ends_and_a_byte_order_mark_change_nothing():
    tree = release()
    saved = tree.written({p: b"\xef\xbb\xbf" + tree.read(p).replace(b"\n", b"\r\n") for p in tree.paths(PACKAGE)})
    for name in (*IN_EVERY_ERA, "minimum_unity", "side_channels", "descriptors"):
        assert getattr(PackageDeclarations(saved), name).read == getattr(PackageDeclarations(tree), name).read


def test_a_fact_reads_only_its_own_files():
    tree = release()
    others = {path: None for path in tree.paths(PACKAGE) if path != ACADEMY}
    declared = PackageDeclarations(tree.written(others))
    assert declared.protocol.read == "1.5.0"
    assert "missing from this copy" in declared.episode_end.why


def test_an_unread_fact_keeps_the_fix_of_its_cause():
    def away(files):
        raise SetupError("The remote is away.", fix="Fetch the objects.")

    declared = PackageDeclarations(release("release_19"))
    declared.readers = replace(declared.readers, protocol=away)
    with pytest.raises(SetupError, match="The remote is away") as refusal:
        declared.protocol.required()
    assert refusal.value.fix == "Fetch the objects."
