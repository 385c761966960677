"""Made-up packages of three eras, small enough to compile, and a way to patch a project with git."""

import subprocess

from compat_harness.jobs.upgrade import upgrade
from compat_harness.system.progress import Progress
from tests.formats.scenes import unity
from tests.support import holdings
from tests.support.repository import write
from tests.support.systems import skip_without_git

SDK = """
namespace MLAgents {
    public class Agent {
        public AgentParameters agentParameters;
        public virtual void AgentReset() {}
        public virtual void CollectObservations() {}
        public virtual void AgentAction(float[] actions, string text) {}
        public virtual float[] Heuristic() => null;
        public void Done() {}
        public void AddReward(float reward) {}
        protected void AddVectorObs(float value) {}
        protected void AddVectorObs(int value, int range) {}
    }
    public class AgentParameters { public int maxStep; }
    public class ResetParameters {}
    public class WriteAdapter { public void AddRange(System.Collections.Generic.IEnumerable<float> values) {} }
    public interface IWriting { int Write(WriteAdapter adapter); }
    public class Academy : MonoBehaviour {
        public ResetParameters resetParameters;
        public virtual void AcademyReset() {}
    }
}
public class MonoBehaviour {}"""
_SHARED = """
using System.Collections; using System.Collections.Generic; using System.Linq;
namespace Unity.MLAgents.Policies {
    public enum InferenceDevice { %s }
    public class BehaviorParameters { public InferenceDevice m_InferenceDevice; %s }
}
namespace Unity.MLAgents.Sensors {
    public enum SensorCompressionType { None, PNG }
    public class RayPerceptionSensor { public static void Perceive(int input) {} }
    public class ObservationWriter {
        public float this[int a, int b, int c] { set {} }
        public void AddList(IList<float> values) {}
    }
    public interface IWriting { int Write(ObservationWriter writer); }
    public class VectorSensor {
        public void AddObservation(float value) {}
        public void AddObservation(IList<float> values) {}
        public void AddOneHotObservation(int value, int range) {}
        %s
    }
}"""
FLOATS = """
namespace Unity.MLAgents {
    public class Agent {
        public int maxStep;
        public virtual void OnActionReceived(float[] actions) {}
        public virtual void Heuristic(float[] actions) {}
        public virtual void CollectDiscreteActionMasks(DiscreteActionMasker masker) {}
    }
    public class DiscreteActionMasker {
        public string Seen = "";
        public void SetMask(int branch, IEnumerable<int> all) { foreach (var one in all) Seen += $"{branch}:{one} "; }
    }
}
namespace Unity.MLAgents.Sensors {
    public interface ISensor { int[] GetObservationShape(); SensorCompressionType GetCompressionType(); }
    public abstract class SensorComponent {
        public abstract ISensor CreateSensor();
        public abstract int[] GetObservationShape();
    }
}"""
BUFFERS = """
namespace Unity.MLAgents {
    using Actuators; using Sensors;
    public class Agent {
        public int MaxStep;
        public virtual void OnEpisodeBegin() {}
        public virtual void CollectObservations(VectorSensor sensor) {}
        public virtual void OnActionReceived(ActionBuffers actions) {}
        public virtual void Heuristic(in ActionBuffers actions) {}
        public virtual void WriteDiscreteActionMask(IDiscreteActionMask mask) {}
        public void EndEpisode() {}
        public void AddReward(float reward) {}
    }
    public class Academy {}
}
namespace Unity.MLAgents.Actuators {
    public interface IDiscreteActionMask { void SetActionEnabled(int branch, int action, bool isEnabled); }
    public struct ActionBuffers {
        public ActionSegment<float> ContinuousActions { get; set; }
        public ActionSegment<int> DiscreteActions { get; set; }
    }
    public readonly struct ActionSegment<T> : IEnumerable<T> {
        readonly T[] all;
        public ActionSegment(T[] values) { all = values; }
        public int Length => all.Length;
        public T this[int index] { get => all[index]; set => all[index] = value; }
        public void Clear() => System.Array.Clear(all, 0, Length);
        public IEnumerator<T> GetEnumerator() => all.AsEnumerable().GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
namespace Unity.MLAgents.Sensors {
    public interface ISensor { ObservationSpec GetObservationSpec(); CompressionSpec GetCompressionSpec(); }
    public abstract class SensorComponent { public abstract ISensor[] CreateSensors(); }
    public class CompressionSpec {
        public SensorCompressionType Type;
        public CompressionSpec(SensorCompressionType type) { Type = type; }
    }
    public class ObservationSpec {
        public int[] Shape;
        public static ObservationSpec Vector(int length) => new ObservationSpec { Shape = new[] { length } };
        public static ObservationSpec Visual(int height, int width, int channels) =>
            new ObservationSpec { Shape = new[] { height, width, channels } };
    }
}"""
ANY_SEQUENCE = "public void AddObservation(IEnumerable<float> values) {}"
SOURCES = {
    "0.14.0-preview": SDK,
    "1.9.1-preview": _SHARED % ("CPU, GPU, Burst", "public int m_Gone;", ANY_SEQUENCE) + FLOATS,
    "2.0.1": _SHARED % ("Default, GPU, Burst, CPU", "", "") + BUFFERS,
    "3.0.0": _SHARED % ("Default, ComputeShader, Burst, PixelShader", "", "") + BUFFERS,
}
SOURCES["3.0.0"] = SOURCES["3.0.0"].replace("(int input)", "(int input, bool batched)")
SOURCES["3.0.0-exp.1"] = SOURCES["4.0.0"] = SOURCES["3.0.0"]
_DEVICES = "public enum InferenceDevice { Default, GPU, Burst, CPU }"
SOURCES["2.1.0-exp.1"] = (
    SOURCES["2.0.1"].replace(_DEVICES, "").replace("m_InferenceDevice;", f"m_InferenceDevice; {_DEVICES}")
)
CONTINUOUS = {"m_ActionSpec": {"m_NumContinuousActions": 2, "BranchSizes": ""}}
DISCRETE = {"m_ActionSpec": {"m_NumContinuousActions": 0, "BranchSizes": "0400000004000000"}}


def script(name, code):
    return {f"Assets/{name}.cs": code, f"Assets/{name}.cs.meta": f"guid: {unity.guid(f'{name}.cs')}\n"}


def scene(name, brain=(), file=None, **parameters):
    return {f"Assets/{file or name}.unity": unity.HEADER + unity.agent(agent_script=name, brain=brain, **parameters)}


class Patcher:
    def __init__(self, folder):
        self._folder = folder
        for version, source in SOURCES.items():
            files = holdings.package_files(version) | {"Runtime/Api.cs": source}
            if source is SDK:
                files["Runtime/Academy.cs"] = files["Runtime/Academy.cs"].replace("Unity.MLAgents", "MLAgents")
            write(folder / version, files)

    def answer(self, root, start="1.9.1-preview", to="2.0.1", *, with_patch=True, repository=None):
        start = start and str(self._folder / start)
        return upgrade(root, str(self._folder / to), start, repository, Progress(), with_patch=with_patch)

    def apply(self, root, files, start="1.9.1-preview", to="2.0.1"):
        """Makes the project and patches it. Gives the findings that are not mere information."""
        before = holdings.snapshot(holdings.project(root, start, files, unity="6000.0.1f1"))
        answer = self.answer(root, start, to)
        assert holdings.snapshot(root) == before
        git_apply(root, answer.patch)
        return [finding for finding in answer.findings if finding.level != "info" and finding.where]


def git_apply(root, patch):
    skip_without_git()
    done = subprocess.run(["git", "apply"], input=patch, cwd=root, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr
