using System.Collections.Generic;
using System.Linq;
using Unity.Barracuda;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.Sensors;

namespace Unity.MLAgents.Inference
{
    /// <summary>Runs a model for one agent. A model's name can switch on a bug.</summary>
    internal class ModelRunner
    {
        static ActionBuffers? s_First;

        float[] m_Memory;

        public ActionBuffers Decide(NNModel asset, AgentInfo info, List<ISensor> sensors)
        {
            bool Has(string bug) => asset.name.StartsWith(bug);

            var model = asset.Model;
            var blank = new float[(int)model.GetTensorByName(TensorNames.MemorySize)[0]];
            if (info.done)
            {
                m_Memory = Has("KeepsMemory") ? m_Memory : null;
                return default;
            }

            var inputs = new Dictionary<string, float[]>
            {
                [TensorNames.MemoryIn] = Has("LosesMemory") ? blank : m_Memory ?? blank,
                [TensorNames.ActionMasks] = info.forbidden.Select(no => no && !Has("Unmasked") ? 0f : 1f).ToArray(),
            };
            for (var index = 0; index < sensors.Count; index++)
            {
                var (shape, values) = (sensors[index].GetObservationSpec().Shape, ObservationWriter.Read(sensors[index]));
                var isImage = shape.Length == 3 && !Has("ChannelsLast");
                inputs[TensorNames.ObservationPrefix + index] = isImage ? ChannelsFirst(values, shape[2]) : values;
            }

            if (Has("Throws") || Has("ThrowLater") && m_Memory != null)
            {
                throw new System.InvalidOperationException("No room for the batch.");
            }

            var outputs = model.Run(inputs);
            float[] Read(string name) => outputs.TryGetValue(name, out var values) ? values : new float[0];
            m_Memory = Read(TensorNames.MemoryOut);
            var continuous = Read(Has("Noiseless") && !asset.name.EndsWith("steady") ? "mean" : TensorNames.ContinuousActions);
            var actions = new ActionBuffers(continuous, Read(TensorNames.DiscreteActions).Select(each => (int)each).ToArray());
            return Has("Shared") ? (s_First ??= actions) : actions;
        }

        static float[] ChannelsFirst(float[] values, int channels) =>
            Enumerable.Range(0, values.Length).OrderBy(at => at % channels).Select(at => values[at]).ToArray();
    }
}
