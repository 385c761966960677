"""The dotnet player's scene: one from the revision's project or one of our agents, and the file that describes it."""

from dataclasses import replace
from pkgutil import resolve_name

from compat_harness.behaviors import BALL, BALL_NAME, Behavior
from compat_harness.errors import UsageError
from compat_harness.formats import scenes
from compat_harness.packages.package import Package
from compat_harness.players import own_behaviors
from compat_harness.players.dotnet.plan import Plan
from compat_harness.players.dotnet.scene import agents, project
from compat_harness.players.player import SINGLE_AGENT, NeededScene
from compat_harness.settings import Settings


def plan(package: Package, scene: NeededScene, settings: Settings) -> Plan:
    """Raises SetupError for a scene that needs more of the engine than the stand-in has."""
    if scene.own_plan:
        own: Plan = resolve_name(scene.own_plan)()
        return own
    single_agent = scene is SINGLE_AGENT
    if asked_for := own_behaviors.asked_for(package, settings):
        return _our_agents(package, asked_for, single_agent)

    tree = package.tree
    assert tree is not None
    known = scenes.SceneLoader.of(tree).scenes()
    if known and settings.scene:
        return project.plan(tree, scenes.find(tree, settings.scene), single_agent)
    if settings.scene and settings.scene.lower() != BALL_NAME.lower():
        raise UsageError(
            f"C# {package.name} comes without a Unity project, so it has no scene {settings.scene}.",
            fix="Give --repo with an ML-Agents repository, or list the shapes under `behaviors` in the config.",
        )
    if ball_scene := next((path for path in known if path.endswith(f"/{BALL_NAME}.unity")), None):
        return project.plan(tree, ball_scene, single_agent)

    behaviors, notes = scenes.playable(tree, None)
    note = f"C# {package.name} comes without the 3DBall scene, so the harness's own agents ran, with 3DBall's shapes."
    return replace(_our_agents(package, behaviors or (BALL,), single_agent), notes=(note, *notes))


def _our_agents(package: Package, behaviors: tuple[Behavior, ...], single_agent: bool) -> Plan:
    if single_agent:
        behaviors = (replace(behaviors[0], agents=1),)
    return agents.plan(package, behaviors)
