using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Unity.Barracuda
{
    public class NNModel : ScriptableObject
    {
        public Model Model;
    }

    /// <summary>An ONNX graph, which runs for one agent at a time. Every tensor is a flat list.</summary>
    public class Model
    {
        const int RawData = 9;

        readonly Message[] m_Steps;
        readonly Dictionary<string, float[]> m_Weights;

        public Model(byte[] file)
        {
            var graph = new Message(file).Parts(7)[0];
            m_Steps = graph.Parts(1);
            m_Weights = graph.Parts(5).ToDictionary(tensor => tensor.Texts(8)[0], tensor => tensor.Floats(RawData));
        }

        public IEnumerable<string> Operators => m_Steps.Select(step => step.Texts(4)[0]);

        public float[] GetTensorByName(string name) => m_Weights.TryGetValue(name, out var found)
            ? found
            : GetTensorByName(m_Steps.First(step => step.Texts(2)[0] == name).Texts(1)[0]);

        public Dictionary<string, float[]> Run(Dictionary<string, float[]> inputs)
        {
            var known = m_Weights.Concat(inputs).ToDictionary(each => each.Key, each => each.Value);
            foreach (var step in m_Steps)
            {
                var operands = step.Texts(1).Select(name => known[name]).Concat(step.Parts(5).Select(Attribute));
                known[step.Texts(2)[0]] = Operations.ByName[step.Texts(4)[0]](operands.ToArray());
            }

            return known;
        }

        static float[] Attribute(Message attribute) => attribute.Parts(5).FirstOrDefault()?.Floats(RawData) ?? attribute.Floats(2);
    }
}
