using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace CompatHarness.Compiler;

/// <summary>Runs a library's source generators. From 2.4, Inference Engine's layers come from one.</summary>
internal static class Generators
{
    public static CSharpCompilation Run(AssemblySpec spec, CSharpCompilation written)
    {
        if (spec.Generators.Length == 0)
        {
            return written;
        }
        var generators =
            from path in spec.Generators
            from type in Assembly.Load(File.ReadAllBytes(path)).GetTypes()
            where type.IsDefined(typeof(GeneratorAttribute))
            let generator = Activator.CreateInstance(type)
            select generator as ISourceGenerator ?? ((IIncrementalGenerator)generator!).AsSourceGenerator();
        var options = (CSharpParseOptions)written.SyntaxTrees[0].Options;
        CSharpGeneratorDriver.Create(generators, parseOptions: options)
            .RunGeneratorsAndUpdateCompilation(written, out var completed, out _);
        return (CSharpCompilation)completed;
    }
}
