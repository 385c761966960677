using System;
using System.IO;
using System.Linq;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Unity.Barracuda
{
    [ScriptedImporter(1, "onnx")]
    public class Importer : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var asset = ScriptableObject.CreateInstance<NNModel>();
            asset.Model = new Model(File.ReadAllBytes(context.assetPath));
            if (asset.Model.Operators.FirstOrDefault(name => !Operations.ByName.ContainsKey(name)) is { } unknown)
            {
                throw new NotSupportedException($"No step is called {unknown}.");
            }

            context.SetMainObject(asset);
        }
    }
}
