using System.Linq;

namespace CompatHarness.Agents;

// Inside the namespace, so that the alias can use the imports of Namespaces.cs.
#if !HAS_ObservationWriter
using ObservationWriter = WriteAdapter;
#endif

/// <summary>A sensor as a user would write one: a vector, or an image with any number of channels.</summary>
#if HAS_ISparseChannelSensor
internal sealed class ArraySensor(SensorSlot slot) : ISparseChannelSensor
#else
internal sealed class ArraySensor(SensorSlot slot) : ISensor
#endif
{
    private readonly int[] _shape = slot.shape;

    public float[] Values { get; set; } = new float[slot.Size];

    private bool IsImage => _shape.Length == 3;

    public string GetName() => slot.sensorName;

    public int[] GetObservationShape() => _shape;

    public int[] GetFloatObservationShape() => _shape;

    public SensorCompressionType GetCompressionType() =>
        slot.compressed ? SensorCompressionType.PNG : SensorCompressionType.None;

    /// <summary>Which channel of the observation each channel of the PNGs is. Padding is -1.</summary>
    public int[] GetCompressedChannelMapping()
    {
        if (!IsImage || _shape[2] == 1)
        {
            return [0, 0, 0];
        }

        var padding = Enumerable.Repeat(-1, (3 * Images.PngCount(_shape)) - _shape[2]);
        return [.. Enumerable.Range(0, _shape[2]), .. padding];
    }

#if HAS_ISensor_GetCompressionSpec
    public CompressionSpec GetCompressionSpec() =>
        new(GetCompressionType(), slot.mapped ? GetCompressedChannelMapping() : null);
#endif

#if HAS_ISensor_GetObservationSpec
    public ObservationSpec GetObservationSpec()
    {
        if (IsImage)
        {
            var (height, width, channels) = (_shape[0], _shape[1], _shape[2]);
            return Images.ChannelsFirst
                ? ObservationSpec.Visual(channels, height, width)
                : ObservationSpec.Visual(height, width, channels);
        }

#if HAS_ObservationType_GoalSignal
        return ObservationSpec.Vector(slot.Size, slot.goal ? ObservationType.GoalSignal : ObservationType.Default);
#else
        return ObservationSpec.Vector(slot.Size);
#endif
    }
#endif

    public byte[] GetCompressedObservation() => Images.Compress(Values, _shape);

    public int Write(ObservationWriter writer)
    {
        if (IsImage)
        {
            WriteImage(writer);
        }
        else
        {
            WriteVector(writer);
        }

        return Values.Length;
    }

    public void Update()
    {
    }

    public void Reset()
    {
    }

    private void WriteImage(ObservationWriter writer)
    {
        var (width, channels) = (_shape[1], _shape[2]);
#if HAS_ObservationWriterExtension_WriteTexture
        // The package reads this format with other code than the RGB24 of its own sensors.
        if (slot.source == SensorSource.AlphaTexture)
        {
            var texture = Images.Paint(Values, _shape, firstChannel: 0, UnityEngine.TextureFormat.RGBA32);
            writer.WriteTexture(texture, channels == 1);
            return;
        }
#endif
        for (var index = 0; index < Values.Length; index++)
        {
            var (row, column, channel) = (index / channels / width, index / channels % width, index % channels);
#if HAS_ISensor_GetFloatObservationShape
            // Through 0.13 the writer takes three indices only for inference.
            writer[index] = Values[index];
#else
            if (Images.ChannelsFirst)
            {
                writer[channel, row, column] = Values[index];
            }
            else
            {
                writer[row, column, channel] = Values[index];
            }
#endif
        }
    }

    /// <summary>Uses each of the writer's methods in turn, as far as the vector is long enough.</summary>
    private void WriteVector(ObservationWriter writer)
    {
        var values = Values;
        var written = 0;
#if HAS_ObservationWriter_Add_Vector3 && HAS_ObservationWriter_Add_Vector4 && HAS_ObservationWriter_Add_Quaternion
        if (values.Length > 11)
        {
            writer.Add(new UnityEngine.Vector4(values[0], values[1], values[2], values[3]));
            writer.Add(new UnityEngine.Vector3(values[4], values[5], values[6]), 4);
            writer.Add(new UnityEngine.Quaternion(values[7], values[8], values[9], values[10]), 7);
            written = 11;
        }
#endif
        writer[written] = values[written];
        written++;
#if HAS_ObservationWriter_AddList
        writer.AddList(values[written..], written);
#elif HAS_ObservationWriter_AddRange || HAS_WriteAdapter_AddRange
        writer.AddRange(values[written..], written);
#else
        for (var index = written; index < values.Length; index++)
        {
            writer[index] = values[index];
        }
#endif
    }
}
