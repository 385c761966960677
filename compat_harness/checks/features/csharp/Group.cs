namespace CompatHarness.Features;

/// <summary>A group whose members leave one by one, and come back when its episode ends.</summary>
internal sealed class Group
{
#if HAS_SimpleMultiAgentGroup
    private const int EpisodeSteps = 8;

    private readonly SimpleMultiAgentGroup _group = new();
    private readonly FeatureAgent[] _members;

    public Group(FeatureAgent[] members)
    {
        _members = members;
        Gather();
    }

    public void Prepare(int step)
    {
        _group.AddGroupReward(0.25f);
        switch (step % EpisodeSteps)
        {
            case 4:
                _members[0].gameObject.SetActive(false);
                break;
            case 6:
                _members[^1].gameObject.SetActive(false);
                break;
            case 0:
                _group.EndGroupEpisode();
                Gather();
                break;
        }
    }

    private void Gather()
    {
        foreach (var member in _members)
        {
            member.gameObject.SetActive(true);
            _group.RegisterAgent(member);
        }
    }
#else
    public Group(FeatureAgent[] members)
    {
    }

    public void Prepare(int step)
    {
    }
#endif
}
