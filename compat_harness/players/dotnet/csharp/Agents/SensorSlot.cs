using System;
using System.Linq;
using UnityEngine;

namespace CompatHarness.Agents;

/// <summary>Gives an agent one more sensor, which observes whatever the agent last showed it.</summary>
public sealed class SensorSlot : SensorComponent
{
    public string sensorName = "";
    public SensorSource source;

    /// <summary>For an image: height, width and channels, in every era.</summary>
    public int[] shape = [];
    public bool compressed;
    public bool mapped;
    public bool goal;
    public int stacks = 1;

    private Action<float[]>? _show;

    public int Size => shape.Aggregate(1, (product, size) => product * size);

    /// <summary>An image is given row by row from the top, with the channels of a pixel together.</summary>
    public void Show(float[] values) => _show?.Invoke(values);

#if HAS_SensorComponent_CreateSensors
    public override ISensor[] CreateSensors() => [Stacked(Create())];
#else
    public override ISensor CreateSensor() => Stacked(Create());
#endif

#if HAS_SensorComponent_GetObservationShape
    public override int[] GetObservationShape() => [.. shape[..^1], shape[^1] * stacks];
#endif

    private ISensor Stacked(ISensor sensor)
    {
#if HAS_StackingSensor
        return stacks > 1 ? new StackingSensor(sensor, stacks) : sensor;
#else
        return sensor;
#endif
    }

    private ISensor Create()
    {
#if HAS_RenderTextureSensor
        if (source == SensorSource.Texture)
        {
            return CreateTextureSensor();
        }
#endif
#if HAS_BufferSensor
        if (source == SensorSource.Buffer)
        {
            return CreateBufferSensor();
        }
#endif
        var sensor = new ArraySensor(this);
        _show = values => sensor.Values = values;
        return sensor;
    }

#if HAS_RenderTextureSensor
    private ISensor CreateTextureSensor()
    {
        var target = new RenderTexture(shape[1], shape[0], 0);
        var isGray = shape[2] == 1;
        _show = values => Graphics.Blit(Images.Paint(values, shape, firstChannel: 0), target);
#if HAS_RenderTextureSensor_New_SensorCompressionType
        var compression = compressed ? SensorCompressionType.PNG : SensorCompressionType.None;
        return new RenderTextureSensor(target, isGray, sensorName, compression);
#else
        return new RenderTextureSensor(target, isGray, sensorName);
#endif
    }
#endif

#if HAS_BufferSensor
    private ISensor CreateBufferSensor()
    {
        var sensor = new BufferSensor(shape[0], shape[1], sensorName);
        _show = values => Array.ForEach(values.Chunk(shape[1]).ToArray(), sensor.AppendObservation);
        return sensor;
    }
#endif
}
