// BehaviorParameters has been in each of these, and before that in MLAgents itself.
global using MLAgents.Policies;
global using Unity.MLAgents.Policies;

namespace MLAgents.Policies
{
}

namespace Unity.MLAgents.Policies
{
}
