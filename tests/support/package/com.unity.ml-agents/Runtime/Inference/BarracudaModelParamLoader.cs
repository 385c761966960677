using System.Collections.Generic;
using Unity.Barracuda;

namespace Unity.MLAgents.Inference
{
    /// <summary>Says what is wrong with a model, before an agent is given it.</summary>
    internal static class BarracudaModelParamLoader
    {
        const int MinSupportedVersion = 2;
        const int MaxSupportedVersion = 3;

        public static IEnumerable<string> CheckModel(Model model)
        {
            var version = (int)model.GetTensorByName(TensorNames.VersionNumber)[0];
            if (version < MinSupportedVersion || version > MaxSupportedVersion)
            {
                yield return $"No model of version {version} loads here.";
            }
        }
    }
}
