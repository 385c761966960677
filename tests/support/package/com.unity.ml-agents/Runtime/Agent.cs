using System;
using System.Collections.Generic;
using System.Linq;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.Policies;
using Unity.MLAgents.Sensors;
using UnityEngine;

namespace Unity.MLAgents
{
    /// <summary>The base of a game's agents.</summary>
    public class Agent : MonoBehaviour
    {
        public int MaxStep;

        static int s_NextId;

        readonly AgentInfo m_Info = new AgentInfo();
        BehaviorParameters m_Behavior;
        VectorSensor m_Vector;
        List<ISensor> sensors;
        ActionBuffers m_Actions;
        bool m_WantsDecision;
        bool m_WantsAction;

        internal event Action<Agent> Left;

        public int StepCount { get; private set; }
        internal AgentInfo Info => m_Info;
        ActionSpec Spec => m_Behavior.BrainParameters.ActionSpec;

        public virtual void Initialize() { }
        public virtual void OnEpisodeBegin() { }
        public virtual void CollectObservations(VectorSensor sensor) { }
        public virtual void WriteDiscreteActionMask(IDiscreteActionMask actionMask) { }
        public virtual void OnActionReceived(ActionBuffers actions) { }
        public virtual void Heuristic(in ActionBuffers actionsOut) { }

        public void SetReward(float reward) => m_Info.reward = reward;
        public void AddReward(float increment) => m_Info.reward += increment;
        public void RequestAction() => m_WantsAction = true;

        public void RequestDecision()
        {
            m_WantsDecision = true;
            m_WantsAction = true;
        }

        public void EndEpisode()
        {
            ReportEnd(interrupted: false);
            BeginEpisode();
        }

        public void EpisodeInterrupted()
        {
            ReportEnd(interrupted: true);
            BeginEpisode();
        }

        protected virtual void OnEnable()
        {
            var academy = Academy.Instance;
            academy.AgentsReset += BeginEpisode;
            academy.AgentsCountStep += CountStep;
            academy.AgentsObserve += Observe;
            academy.AgentsAct += Act;

            m_Behavior = GetComponent<BehaviorParameters>();
            m_Actions = ActionBuffers.Zeros(Spec);
            m_Info.id = s_NextId++;
            m_Info.done = false;
            Initialize();
            CreateSensors();
            if (academy.TotalStepCount > 0)
            {
                OnEpisodeBegin();
            }
        }

        protected virtual void OnDisable()
        {
            if (!Academy.IsInitialized)
            {
                return;
            }

            var academy = Academy.Instance;
            academy.AgentsReset -= BeginEpisode;
            academy.AgentsCountStep -= CountStep;
            academy.AgentsObserve -= Observe;
            academy.AgentsAct -= Act;

            ReportEnd(interrupted: false);
            Left?.Invoke(this);
        }

        void CreateSensors()
        {
            var brain = m_Behavior.BrainParameters;
            var found = GetComponents<SensorComponent>().SelectMany(component => component.CreateSensors()).ToList();
            if (brain.VectorObservationSize > 0)
            {
                m_Vector = new VectorSensor(brain.VectorObservationSize);
                var stacks = brain.NumStackedVectorObservations;
                found.Add(stacks > 1 ? new StackingSensor(m_Vector, stacks) : (ISensor)m_Vector);
            }

            sensors = found.OrderBy(sensor => sensor.GetName(), StringComparer.InvariantCulture).ToList();
        }

        void BeginEpisode()
        {
            StepCount = 0;
            m_Actions = ActionBuffers.Zeros(Spec);
            OnEpisodeBegin();
        }

        void CountStep() => StepCount++;

        void Observe()
        {
            if (m_WantsDecision)
            {
                m_Info.done = false;
                m_Info.maxStepReached = false;
                Report();
                m_WantsDecision = false;
            }
        }

        void Act()
        {
            m_Actions = Academy.Instance.Communicator?.TakeActions(m_Info.id) ?? m_Actions;
            if (m_WantsAction)
            {
                m_WantsAction = false;
                OnActionReceived(m_Actions);
            }

            if (MaxStep > 0 && StepCount >= MaxStep)
            {
                EpisodeInterrupted();
            }
        }

        void ReportEnd(bool interrupted)
        {
            if (m_Info.done)
            {
                return;
            }

            m_Info.done = true;
            m_Info.maxStepReached = interrupted;
            Report();
            sensors.ForEach(sensor => sensor.Reset());
            m_WantsDecision = false;
            m_WantsAction = false;
        }

        void Report()
        {
            sensors.ForEach(sensor => sensor.Update());
            CollectObservations(m_Vector);
            if (!m_Info.done)
            {
                var mask = new DiscreteActionMask(Spec.BranchSizes);
                WriteDiscreteActionMask(mask);
                m_Info.forbidden = mask.Forbidden;
            }

            if (m_Behavior.BehaviorType == BehaviorType.HeuristicOnly)
            {
                Heuristic(m_Actions);
                return;
            }

            Academy.Instance.Communicator?.PutObservations(m_Behavior.FullyQualifiedBehaviorName, Spec, m_Info, sensors);
            m_Info.reward = 0;
            m_Info.groupReward = 0;
        }
    }

    /// <summary>What the trainer is told about an agent, beside its observations.</summary>
    internal class AgentInfo
    {
        public int id;
        public int groupId;
        public float reward;
        public float groupReward;
        public bool done;
        public bool maxStepReached;
        public bool[] forbidden = new bool[0];
    }
}
