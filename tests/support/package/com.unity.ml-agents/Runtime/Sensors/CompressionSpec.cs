namespace Unity.MLAgents.Sensors
{
    public enum SensorCompressionType
    {
        None,
        PNG,
    }

    /// <summary>Whether a sensor sends PNGs, and which channel of the observation each of their channels fills.</summary>
    public struct CompressionSpec
    {
        public CompressionSpec(SensorCompressionType sensorCompressionType, int[] compressedChannelMapping = null)
        {
            SensorCompressionType = sensorCompressionType;
            CompressedChannelMapping = compressedChannelMapping;
        }

        public SensorCompressionType SensorCompressionType { get; }
        public int[] CompressedChannelMapping { get; }

        public static CompressionSpec Default() => new CompressionSpec(SensorCompressionType.None);
    }
}
