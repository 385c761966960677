"""Whose error it is. Names that start with Absent stand for APIs that Unity has and the stand-ins lack."""

import pytest

from tests.support import compiling

pytestmark = pytest.mark.dotnet

BROKEN = {
    "misspelt_local": "class A { int F() { var count = 1; return cuont; } }",
    "misspelt_local_before_a_dot": "class A { int F(string text) { return txet.Length; } }",
    "misspelt_field_of_a_script": "class A : MonoBehaviour { int m_Step; void F() { m_Stpe = 1; } }",
    "misspelt_method_of_a_script": "class A : MonoBehaviour { void End() {} void F() { Ned(); } }",
    "misspelt_member_of_a_script": "class A : MonoBehaviour, ISerializationCallbackReceiver { void F(A a) { a.Ned(); }"
    " public void OnBeforeSerialize() {} public void OnAfterDeserialize() {} }",
    "misspelt_member_after_question_mark": "class A { void F(A a) { a?.Ned(); } }",
    "misspelt_member_in_initializer": "class A { public int Id; A F() { return new A { Di = 1 }; } }",
    "misspelt_enum_value": "enum E { One } class A { E F() { return E.Oen; } }",
    "misspelt_nested_type": "class A { class Inner {} A.Inenr field; }",
    "misspelt_type_in_own_namespace": "class A { misspelt_type_in_own_namespace.B field; }",
    "misspelt_framework_property": "class A { int F(float[] values) { return values.Lenght; } }",
    "misspelt_name_in_an_engine_call": "class A { void F() { Debug.Log(mesage); } }",
    "misspelt_name_beside_a_gap": "class A { void F() { AbsentApi.Call(); undefined++; } }",
    "misspelt_type": "class AgentInfo {} class A { AgnetInfo info; }",
    "misspelt_engine_type": "class A { float F() { return Mahtf.Abs(1); } }",
    "misspelt_engine_type_in_full": "class A { UnityEngine.Vectro3 field; }",
    "misspelt_engine_member": "class A { void F() { Debug.Lgo(1); } }",
    "misspelt_engine_method": "class A : MonoBehaviour { void F() { transform.Rotaet(1); } }",
    "misspelt_engine_field": "class A { float F(Vector3 v) { return v.magnitdue; } }",
    "misspelt_attribute": "class A { [SerialiseField] int n; }",
    "misspelt_type_beside_barracuda": "using Unity.Barracuda; class A { Tesnor field; }",
    "misspelt_framework_method": "class A { void F(List<int> list) { list.Ad(1); } }",
    "forgotten_using": "class A { StringBuilder text; }",
    "forgotten_linq": "class A { int F(int[] values) { return values.Sum(); } }",
    "editor_type_outside_its_define": "using UnityEditor; class A { void F() { EditorUtility.SetDirty(null); } }",
    "too_few_arguments": "class A { void G(Vector3 v, int n) {} void F() { G(Vector3.zero); } }",
    "too_many_arguments": "class A { A(int n) {} A F() { return new A(1, 2); } }",
    "wrong_argument": 'class A { void G(int n) {} void F() { G("one"); } }',
    "wrong_assignment": "class A : MonoBehaviour { int n; void F(float x) { n = x; } }",
    "wrong_return": 'class A { int F() { return "one"; } }',
    "no_return": "class A { Vector3 F() { } }",
    "unassigned": "class A { int F() { int n; return n; } }",
    "private_member": "class A { int n; } class B { int F(A a) { return a.n; } }",
    "nothing_to_override": "class A : MonoBehaviour {} class B : A { public override void Begin() {} }",
    "interface_not_implemented": "interface I { void F(); } class A : MonoBehaviour, I {}",
    "abstract_not_implemented": "abstract class A : MonoBehaviour { public abstract void F(); } class B : A {}",
    "declared_twice": "class A { Vector3 v; Vector3 v; }",
    "later_language": "class A { Vector3 v = new(); }",
    "editor_api": "class A { void F() { UnityEditor.EditorApplication.isPlaying = false; } }",
}

SOUND = {
    "absent_type": "class A { AbsentType field; AbsentType F(AbsentType value) { return field = value; } }",
    "absent_static_call": "class A { void F() { AbsentApi.Call(); } }",
    "absent_member": "class A { void F() { Mathf.AbsentMember(1); } }",
    "absent_member_of_a_value": "class A : MonoBehaviour { float F() { return transform.absentMember.x; } }",
    "absent_overload": "class A { void F() { Mathf.Abs(1, 2, 3); } }",
    "absent_conversion": "class A { void G(int n) {} void F() { G(Vector3.zero); int n = Vector3.one; } }",
    "absent_operator": "class A { Vector3 F(Vector3 v) { return v % v; } }",
    "absent_namespace": "using UnityEngine.AbsentSpace; class A { UnityEngine.AbsentSpace.Thing field; }",
    "absent_alias": "using Thing = UnityEngine.AbsentSpace.Thing; class A { Thing field; int F() { return field.n; } }",
    "absent_nested_type": "class A { List<Mathf.AbsentInner> a; AbsentOuter.Inner b; AbsentList<Absent.In>[] c; }",
    "absent_nullable": "class A { AbsentStruct? field; }",
    "absent_attribute": '[AbsentMark("x")] class A { [AbsentMark, SerializeField, AbsentOther(1)] int n; }',
    "attribute_hidden_by_dotnet": "class A { [Range(0, 1)] int n; [Index] int m; }",
    "absent_base": "class A : AbsentBase { protected override void G() { base.G(); inherited = Inherited(this.x); } }"
    " sealed class B : A { B() : base() {} protected override void G() {} }",
    "absent_base_constructor": "class A : AbsentBase { A() : base(1) {} }",
    "absent_interface": "class A : MonoBehaviour, AbsentFace { void AbsentFace.G() {} }",
    "absent_constraint": "class A<T> where T : AbsentBase { int F(T value) { return value.n; } }",
    "absent_default": "class A { void F(AbsentEnum e = AbsentEnum.One, int n = AbsentApi.Mask, AbsentEnum z = 0) {} }",
    "absent_constant": "class A { const int k_Mask = AbsentApi.Mask; int F() { return k_Mask; } }",
    "absent_initializer": "class A { static int s_Mask = AbsentApi.Mask; int[] Sizes { get; } = { AbsentApi.Size }; }",
    "absent_extension": "class A { void F(float[] values) { values.AbsentExtension(); } }",
    "absent_static_import": "using static UnityEngine.AbsentApi; class A { float F() { return absentCall(1); } }",
    "absent_lower_case_type": "using Unity.Mathematics; class A { float F() { return math.abs(1); } }",
    "absent_name_in_nameof": "class A { string F() { return nameof(AbsentType); } }",
    "absent_type_in_a_pattern": "class A { bool F(object o) { switch (o) { case AbsentType t: return o is AbsentType; }"
    " return false; } }",
    "absent_exception": "class A { int F() { try { return 1; } catch (AbsentException) { return 2; } } }",
    "absent_yield": "class A { System.Collections.IEnumerator F() { yield return new AbsentWait(); } }",
    "absent_call_in_a_lambda": "class A { Func<int> F() { return () => { return AbsentApi.Call(); }; } }",
    "absent_call_before_a_local_function": "class A { void F() { G(); AbsentApi.Call(); void G() {} } }",
    "absent_call_in_a_condition": "class A { int P => AbsentApi.n; void F() { if (AbsentApi.On) {} else {} } }",
    "absent_call_across_directives": "class A { void F() {\n#if true\nAbsentApi.Call();\n#endif\nF(); } }",
    "absent_library": "class A { string F() { return Newtonsoft.Json.JsonConvert.Null; } Newtonsoft.Json.Thing t; }",
    "absent_type_of_an_unlisted_namespace": "using UnityEngine.UI; class A { Slider s; int F() { return Any.n; } }",
    "absent_type_of_a_stand_in": "using Google.Protobuf; class A { JsonFormatter2 field; }",
    "absent_extension_of_a_library": "using DG.Tweening; class A { void F(Transform t) { t.DOMove(1); } }",
    "absent_member_of_an_unlisted_type": "class A { int F(Texture2D texture) { return texture.whatever; } }",
    "real_names_of_the_engine": "using UnityEngine.Assertions; class A { [Tooltip(null)] WheelCollider wheel;"
    " void F(Rigidbody body) { Assert.IsNull(body.solverIterations); Gizmos.DrawRay(default); } }",
    "inherited_from_the_engine": "class A : MonoBehaviour { void F(A a) { useGUILayout = a.IsInvoking(); print(1); } }",
    "extension_of_a_message": "class A { void F(Google.Protobuf.WellKnownTypes.Any any) { any.AbsentExtension(); } }",
    "unused_editor_namespace": "using UnityEditor; class A {}",
    "editor_code_behind_its_define": "#if UNITY_EDITOR\nclass A : UnityEditor.Editor {}\n#endif",
    "removed_from_dotnet": "using System.Runtime.Remoting.Contexts; class A { Context context; }",
}


@pytest.fixture(scope="module")
def compiler():
    with compiling.compiler() as held:
        yield held


@pytest.fixture(scope="module")
def accused(compiler, tmp_path_factory):
    report = compiler.compile(tmp_path_factory.mktemp("broken"), compiling.in_own_namespaces(BROKEN | SOUND))
    return {fault.path.removesuffix(".cs"): fault for fault in report.certain_errors}


@pytest.mark.parametrize("name", BROKEN)
def test_an_error_of_the_package_is_a_fault(accused, name):
    assert accused[name].line == 3


def test_sound_code_is_never_accused(accused):
    assert {name: str(fault) for name, fault in accused.items() if name in SOUND} == {}


def test_sound_code_builds_and_every_stub_is_on_record(compiler, tmp_path):
    report = compiler.compile(tmp_path, compiling.in_own_namespaces(SOUND))
    assert report.certain_errors + report.doubtful_errors == []
    stubbed = {stub.declaration.path.removesuffix(".cs") for stub in report.stubs}
    assert {name for name in SOUND if name.startswith("absent_")} <= stubbed


def test_an_api_that_is_later_than_every_unity_has_is_on_record(compiler, tmp_path):
    code = {
        "member": "class A { int F() { return System.Random.Shared.Next(); } }",
        "generic_member": "class A { bool F(Stack<int> stack) { return stack.TryPop(out _); } }",
        "extension": "using System.Linq; class A { object F(int[] values) { return values.Chunk(2); } }",
        "late_type": "class A { PriorityQueue<int, int> queue; }",
        "old": "using System.Linq; class A { int Shared; int F(int[] a) { return Math.Abs(a.Sum() + Shared); } }",
    }
    report = compiler.compile(tmp_path, compiling.in_own_namespaces(code))
    assert {(need.declaration.path, need.declaration.name, need.api) for need in report.late_apis} == {
        ("member.cs", "A.F", "Random.Shared"),
        ("generic_member.cs", "A.F", "Stack.TryPop"),
        ("extension.cs", "A.F", "Enumerable.Chunk"),
        ("late_type.cs", "A.queue", "PriorityQueue"),
    }


def test_a_syntax_error_is_a_fault_with_its_line(compiler, tmp_path):
    report = compiler.compile(tmp_path, {"Runtime/Agent.cs": "class A\r\n{\r\n    int n\r\n}\r\n"})
    assert [str(fault) for fault in report.certain_errors] == ["Runtime/Agent.cs:3: error CS1002: ; expected"]


def test_an_error_of_our_own_is_neither_a_fault_nor_stubbed(compiler, tmp_path):
    report = compiler.compile(
        tmp_path, {"A.cs": "class A { void F() { Absent.Call(); } }"}, ours=True, language="latest"
    )
    assert (report.certain_errors, report.stubs) == ([], [])
    assert [obstacle.code for obstacle in report.doubtful_errors] == ["CS0103"]
