"""Two made-up packages, with one change of each kind between them."""

from tests.support import holdings

OLD = """
using Unity.MLAgents.Sensors;
namespace Unity.MLAgents {
    public class Agent : MonoBehaviour {
        public int maxStep;
        public Brain Brain { get; set; }
        public virtual void OnActionReceived(float[] actions) {}
        public virtual void OnEpisodeBegin() {}
        public virtual void CollectDiscreteActionMasks(DiscreteActionMasker masker) {}
        public virtual void Closed() {}
        public float[] GetAction() => null;
        public void Done() {}
        public float Scale(float value) => value;
        public void Guarded() {}
    }
    public class Brain { public Brain(int size) {} public int Size; }
    public class DiscreteActionMasker { public void SetMask(int branch) {} }
    public class Sealed {}
    public class Mover {}
}
namespace Unity.MLAgents.Sensors {
    public interface ISensor { int[] GetObservationShape(); int Write(float[] to); }
    public abstract class SensorComponent { public abstract ISensor CreateSensor(); }
    public class VectorSensor {
        public void AddObservation(float value) {}
        public void AddObservation(IEnumerable<float> values) {}
    }
    public class ObservationWriter {
        public float this[int a] { set {} }
        public float this[int a, int b, int c] { set {} }
    }
}
namespace Unity.MLAgents.Old { public class Channel {} }
"""
NEW = """
namespace Unity.MLAgents {
    public class Agent : MonoBehaviour {
        public int MaxStep;
        public Brain Brain { get; }
        public virtual void OnActionReceived(ActionBuffers actions) {}
        public virtual void OnEpisodeBegin() {}
        public virtual void WriteDiscreteActionMask(IDiscreteActionMask mask) {}
        public void Closed() {}
        public ActionBuffers GetStoredActionBuffers() => null;
        [Obsolete] public void Done() {}
        public void EndEpisode() {}
        public static float Scale(float value) => value;
        protected void Guarded() {}
    }
    public class Brain { public Brain(int size, int stacks) {} internal int Size; }
    public sealed class Sealed {}
}
namespace Unity.MLAgents.Actuators {
    public struct ActionBuffers {}
    public interface IDiscreteActionMask { void SetActionEnabled(int branch, int action, bool on); }
    public class Mover {}
}
namespace Unity.MLAgents.Sensors {
    public interface ISensor { ObservationSpec GetObservationSpec(); int Write(ObservationWriter to); }
    public abstract class SensorComponent { public abstract ISensor[] CreateSensors(); }
    public class VectorSensor {
        public void AddObservation(float value) {}
        public void AddObservation(IList<float> values) {}
    }
    public class ObservationWriter {
        public float this[int a] { set {} }
        public float this[int a, int b, int c] { set {} }
    }
}
namespace Unity.MLAgents.New { public class Channel {} }
"""


def files(version, protocol="1.5.0"):
    return holdings.package_files(version, protocol=protocol) | {"Runtime/Api.cs": OLD if version < "2" else NEW}
