"""A recorded demonstration."""

from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.demos import readers_of, refusal
from compat_harness.formats import demos
from compat_harness.jobs.identify.identity import Identity
from compat_harness.system.text import counted


def recognises(path: Path) -> bool:
    return path.suffix.lower() == demos.SUFFIX and not path.is_dir()


def identify(path: Path) -> Identity:
    demo = demos.read_users_file(path)
    identity = Identity("demo", behaviors=[demo.behavior])
    identity.details["demo"] = {"steps": demo.steps, "episodes": demo.episodes, "version": demo.format_version}
    shapes = demo.behavior.describe()
    identity.say("behaviour", f"{demo.behavior.name}: {shapes if demo.has_action_pairs else shapes.partition('; ')[2]}")
    identity.say("length", f"{counted(demo.steps, 'step')}, {counted(demo.episodes, 'episode')}")
    readers = readers_of(demo)
    identity.list_trainers("read by", readers)
    if others := [row for row in catalog.trainers() if row not in readers]:
        identity.notes.append(str(refusal(others[-1], demo)))
    if demo.behavior.has_camera and demo.channels_first is None:
        identity.notes.append("Its images do not show the order of their axes, which must be the trainer's own.")
    if readers:
        identity.next.append("Name it as `demo_path` in the trainer config. The agent must have these same shapes.")
    else:
        identity.next.append("Record it again, with the package that you now use.")
    return identity
