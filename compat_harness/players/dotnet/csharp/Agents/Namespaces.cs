// These scripts are compiled against the package of any era. A symbol such as HAS_Agent_OnEpisodeBegin
// is defined when that package's public API has that type or member.
//
// The package's namespaces have been renamed twice. Each name is declared here, so that all can be imported.
global using MLAgents;
global using MLAgents.Demonstrations;
global using MLAgents.Sensor;
global using MLAgents.Sensors;
global using MLAgents.SideChannels;
global using Unity.MLAgents;
global using Unity.MLAgents.Actuators;
global using Unity.MLAgents.Demonstrations;
global using Unity.MLAgents.Sensors;
global using Unity.MLAgents.Sensors.Reflection;
global using Unity.MLAgents.SideChannels;

namespace MLAgents.Demonstrations
{
}

namespace MLAgents.Sensor
{
}

namespace MLAgents.Sensors
{
}

namespace MLAgents.SideChannels
{
}

namespace Unity.MLAgents.Actuators
{
}

namespace Unity.MLAgents.Demonstrations
{
}

namespace Unity.MLAgents.Sensors.Reflection
{
}

namespace Unity.MLAgents.SideChannels
{
}
