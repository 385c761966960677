using System;
using UnityEngine;

namespace Unity.MLAgents.SideChannels
{
    internal class EngineConfigurationChannel : SideChannel
    {
        const string k_EngineConfigId = "e951342c-4f7e-11ea-b238-784f4387d1f7";

        public EngineConfigurationChannel() => ChannelId = new Guid(k_EngineConfigId);

        enum Setting
        {
            Resolution,
            Quality,
            TimeScale,
            TargetFrameRate,
            CaptureFrameRate,
        }

        protected override void OnMessageReceived(IncomingMessage msg)
        {
            switch ((Setting)msg.ReadInt32())
            {
                case Setting.Resolution:
                    Screen.SetResolution(msg.ReadInt32(), msg.ReadInt32(), false);
                    break;
                case Setting.Quality:
                    QualitySettings.SetQualityLevel(msg.ReadInt32(), true);
                    break;
                case Setting.TimeScale:
                    Time.timeScale = msg.ReadFloat32();
                    break;
                case Setting.TargetFrameRate:
                    Application.targetFrameRate = msg.ReadInt32();
                    break;
                case Setting.CaptureFrameRate:
                    Time.captureFramerate = msg.ReadInt32();
                    break;
            }
        }
    }
}
