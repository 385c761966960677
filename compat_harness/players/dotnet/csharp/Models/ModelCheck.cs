using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using CompatHarness.Host;
using UnityEngine;

namespace CompatHarness.Models;

/// <summary>Asks the package what its Inspector would say of a model, for each agent that would use it.</summary>
internal static class ModelCheck
{
    private static readonly JsonSerializerOptions s_Json =
        new() { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower };

    /// <summary>Reads outlines by behaviour from <paramref name="file"/>, and writes the findings beside it.</summary>
    public static void Run(Scripts scripts, string file)
    {
        var models = JsonSerializer.Deserialize<Dictionary<string, ModelOutline>>(File.ReadAllBytes(file), s_Json)!;
        var check = FindCheck(scripts);
        var agents = CheckedAgent.InScene().ToList();
        var findings = new Dictionary<string, List<string>>();
        foreach (var (behavior, outline) in models)
        {
            var users = agents.Where(agent => agent.Behavior == behavior).ToList();
            if (users.Count == 0)
            {
                throw Gap.Reached($"an agent of {behavior} at the scene's start", "the package's model check");
            }

            findings[behavior] = [.. users.SelectMany(agent => Objections(check, agent, outline)).Distinct()];
        }

        var answer = new { Check = $"{check.DeclaringType!.Name}.{check.Name}", Findings = findings };
        File.WriteAllText(Path.ChangeExtension(file, ".answer.json"), JsonSerializer.Serialize(answer, s_Json));
    }

    private static MethodInfo FindCheck(Scripts scripts) => scripts.All
        .Where(type => type.Name.EndsWith("ModelParamLoader", StringComparison.Ordinal))
        .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
        .FirstOrDefault(method => method.Name == "CheckModel")
        ?? throw Gap.Reached("a ModelParamLoader.CheckModel in this package", "the load check");

    private static List<string> Objections(MethodInfo check, CheckedAgent agent, ModelOutline outline)
    {
        var arguments = check.GetParameters().Select(parameter => Argument(parameter, agent, outline)).ToArray();
        try
        {
            var results = (IEnumerable)check.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null)!;
            return [.. results.OfType<object>().Select(Objection).OfType<string>()];
        }
        // A failed cast is left to crash the host: we take every constant to be a float, and may be wrong.
        catch (Exception error) when (error is not InvalidCastException)
        {
            Console.WriteLine(error);
            return [$"It throws {error.GetType().Name}: {error.Message}"];
        }
    }

    private static object? Argument(ParameterInfo parameter, CheckedAgent agent, ModelOutline outline)
    {
        var type = parameter.ParameterType;
        if (type.Name == "Model" && type.Assembly == typeof(ModelOutline).Assembly)
        {
            const BindingFlags Internal = BindingFlags.Instance | BindingFlags.NonPublic;
            return Activator.CreateInstance(type, Internal, null, [outline], null);
        }

        return agent.ValueFor(parameter)
            ?? (parameter.IsOptional ? Type.Missing : throw Gap.Reached($"a value for {parameter.Name}", "CheckModel"));
    }

    /// <summary>The text of a failed check, or null for a mere remark, which packages from 2.0 can give.</summary>
    private static string? Objection(object result)
    {
        if (result is string text)
        {
            return text;
        }

        var isRemark = Members.Read(result, "CheckType")?.ToString() == "Info";
        return isRemark ? null : Members.Read(result, "Message") as string ?? result.ToString();
    }
}
