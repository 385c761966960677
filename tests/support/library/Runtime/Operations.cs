using System;
using System.Collections.Generic;
using System.Linq;
using Random = UnityEngine.Random;

namespace Unity.Barracuda
{
    /// <summary>Each takes a step's inputs, and then its attributes.</summary>
    public static class Operations
    {
        public static readonly Dictionary<string, Func<float[][], float[]>> ByName = new()
        {
            ["Constant"] = all => all[0],
            ["Identity"] = all => all[0],
            ["Flatten"] = all => all[0],
            ["Concat"] = all => all.SelectMany(each => each).ToArray(),
            ["Add"] = Paired((one, other) => one + other),
            ["Sub"] = Paired((one, other) => one - other),
            ["Mul"] = Paired((one, other) => one * other),
            ["Div"] = Paired((one, other) => one / other),
            ["Exp"] = Each(Math.Exp),
            ["Log"] = Each(Math.Log),
            ["Tanh"] = Each(Math.Tanh),
            ["Sigmoid"] = Each(value => 1 / (1 + Math.Exp(-value))),
            ["RandomNormalLike"] = Each(_ => Normal()),
            // Its limits are `max` and `min`, in that order.
            ["Clip"] = all => all[0].Select(value => Math.Max(all[2][0], Math.Min(all[1][0], value))).ToArray(),
            // The weights have a row for each output.
            ["Gemm"] = all => all[2]
                .Select((bias, row) => bias + all[0].Select((value, at) => value * all[1][row * all[0].Length + at]).Sum())
                .ToArray(),
            ["Multinomial"] = all => new float[] { Draw(all[0]) },
            ["Cast"] = all => all[0],
            ["Relu"] = OnTheGpu,
        };

        static float[] OnTheGpu(float[][] all) => UnityEngine.ComputeShader.Dispatch(all);

        static double Normal() => Math.Sqrt(-2 * Math.Log(1 - Random.value)) * Math.Cos(2 * Math.PI * Random.value);

        static int Draw(float[] ratings)
        {
            var weights = ratings.Select(rating => Math.Exp(rating - ratings.Max())).ToArray();
            var left = Random.value * weights.Sum();
            return weights.TakeWhile(weight => (left -= weight) >= 0).Count();
        }

        static Func<float[][], float[]> Each(Func<double, double> change) =>
            all => all[0].Select(value => (float)change(value)).ToArray();

        static Func<float[][], float[]> Paired(Func<float, float, float> join) => all => Enumerable
            .Range(0, Math.Max(all[0].Length, all[1].Length))
            .Select(at => join(all[0][at % all[0].Length], all[1][at % all[1].Length]))
            .ToArray();
    }
}
