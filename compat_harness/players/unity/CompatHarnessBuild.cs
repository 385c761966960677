// Added to the harness's private workspace when a revision's own build method cannot
// target this platform or scene. It takes the same arguments as the later ones do.
using System;
using UnityEditor;
using UnityEngine;

namespace CompatHarness
{
    public static class PlayerBuilder
    {
        public static void Player()
        {
            var scenes = new[] { Argument("--mlagents-build-scene-path") };
            var output = Argument("--mlagents-build-output-path");
            var target = (BuildTarget)Enum.Parse(typeof(BuildTarget), Argument("--mlagents-build-target"), true);
            var outcome = BuildPipeline.BuildPlayer(scenes, output, target, BuildOptions.None);
#if UNITY_2018_1_OR_NEWER
            var built = outcome.summary.result == UnityEditor.Build.Reporting.BuildResult.Succeeded;
#else
            var built = string.IsNullOrEmpty(outcome);
#endif
            Debug.Log("compat-harness: the build " + (built ? "succeeded" : "failed"));
            EditorApplication.Exit(built ? 0 : 1);
        }

        static string Argument(string flag)
        {
            var words = Environment.GetCommandLineArgs();
            var position = Array.LastIndexOf(words, flag);
            if (position < 0 || position + 1 == words.Length)
            {
                throw new ArgumentException("compat-harness: no value for " + flag);
            }
            return words[position + 1];
        }
    }
}
