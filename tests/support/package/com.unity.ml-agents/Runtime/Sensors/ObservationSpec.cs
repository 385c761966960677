using System.Linq;

namespace Unity.MLAgents.Sensors
{
    public enum DimensionProperty
    {
        Unspecified = 0,
        None = 1,
        TranslationalEquivariance = 2,
        VariableSize = 4,
    }

    /// <summary>The shape of an observation, and what each of its axes means.</summary>
    public struct ObservationSpec
    {
        internal ObservationSpec(int[] shape, params DimensionProperty[] dimensionProperties)
        {
            Shape = shape;
            DimensionProperties = dimensionProperties;
        }

        public int[] Shape { get; }
        public DimensionProperty[] DimensionProperties { get; }
        internal int Size => Shape.Aggregate(1, (size, length) => size * length);

        public static ObservationSpec Vector(int length) => new ObservationSpec(new[] { length }, DimensionProperty.None);

        public static ObservationSpec VariableLength(int rows, int columns) =>
            new ObservationSpec(new[] { rows, columns }, DimensionProperty.VariableSize, DimensionProperty.None);

        public static ObservationSpec Visual(int height, int width, int channels)
        {
            var spatial = DimensionProperty.TranslationalEquivariance;
            return new ObservationSpec(new[] { height, width, channels }, spatial, spatial, DimensionProperty.None);
        }
    }
}
