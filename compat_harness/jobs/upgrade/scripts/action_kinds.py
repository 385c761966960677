"""Whether an agent class's actions are continuous or discrete, by every scene and prefab that uses it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from compat_harness.errors import SetupError
from compat_harness.formats.scenes import Scene, reading, spawning, values
from compat_harness.formats.scenes.assets import Asset
from compat_harness.projects.project import Project
from compat_harness.projects.scripts.index import Index

CONTINUOUS, DISCRETE = "Continuous", "Discrete"

_SETS_THE_KIND = re.compile(r"(?:\.ActionSpec|\b[Vv]ectorActionSpaceType)\s*=(?![=>])")
_KIND_OF_A_BRAIN = re.compile(r"^ +vectorActionSpaceType: ([01])$", re.M)


class ByHand(Exception):
    """A rewrite would be a guess. The message says why, in a sentence."""


class ActionKinds:
    def __init__(self, project: Project, own: Index) -> None:
        self._project = project
        self._own = own
        self._unread: list[str] = []
        self._counts: dict[str, set[int]] = defaultdict(set)

    def of(self, name: str) -> str:
        """A base class must fit every class that derives from it."""
        seen = self._seen
        if setter := next((path for path, code in self._own.sources.items() if _SETS_THE_KIND.search(code)), None):
            raise ByHand(f"{setter} sets the kind of actions as the game runs.")
        if self._unread:
            raise ByHand(f"{self._unread[0]} was unread, and may give it another kind of actions.")
        kinds = {kind: path for each in sorted(self._own.with_descendants([name])) for kind, path in seen[each].items()}
        scripts = (each.where for each in self._own.named(name))
        if not kinds and (bare := next((each for each in scripts if not self._has_a_meta(each)), None)):
            raise ByHand(f"{bare} has no .meta file, so no scene or prefab can name it.")
        if not kinds:
            raise ByHand("No scene or prefab says whether its actions are continuous or discrete.")
        if None in kinds:
            raise ByHand(f"{kinds[None]} does not give it one kind of actions.")
        if len(kinds) > 1:
            raise ByHand(f"Its actions are continuous in {kinds[CONTINUOUS]}, and discrete in {kinds[DISCRETE]}.")
        return str(next(iter(kinds)))

    def counts_of(self, name: str) -> set[int]:
        """How many actions it has, in each scene and prefab."""
        names = self._own.with_descendants([name]) & self._seen.keys()
        return {count for each in names for count in self._counts[each]}

    def _has_a_meta(self, where: str) -> bool:
        return self._project.files.file(f"{where}.meta").is_file()

    @cached_property
    def _seen(self) -> dict[str, dict[str | None, str]]:
        """For each class, each kind with a file that has it."""
        seen: dict[str, dict[str | None, str]] = defaultdict(dict)
        files, loader = self._project.files, self._project.loader
        for path in map(files.place_of, files.imported(".unity", ".prefab")):
            try:
                has_brains = b"\n  brain: {" in (files.read(path) or b"")
                if has_brains or spawning.may_lead_to_agents(Asset(loader.tree, path), loader):
                    for name, kind in self._in_scene(loader.flatten(path)):
                        seen[name].setdefault(kind, path)
            except SetupError:
                self._unread.append(path)
        return seen

    def _in_scene(self, scene: Scene) -> Iterator[tuple[str, str | None]]:
        loader = self._project.loader
        with_parameters: set[int] = set()
        for agent in reading.agents_in(scene, loader):
            with_parameters.update(map(id, agent.components))
            behavior = agent.behavior
            kind = CONTINUOUS if behavior.continuous else DISCRETE
            if behavior.continuous or behavior.discrete:
                # One object may have several agent scripts, which share its Behavior Parameters.
                names = (source.name for each in agent.components for source in loader.code.lineage(each.script)[:1])
                for name in names:
                    self._counts[name].add(behavior.continuous or len(behavior.discrete))
                    yield name, None if behavior.is_hybrid else kind
        # Before 0.11, an agent names a brain, which is an asset. A later scene may still hold that field, unused.
        for thing in (each for each in scene.objects.values() if id(each) not in with_parameters):
            if thing.script and (guid := values.text(thing.fields.get("brain"), "guid")):
                brain = loader.assets.find(guid, ".asset")
                stated = _KIND_OF_A_BRAIN.search(brain.text() or "") if brain else None
                for source in loader.code.lineage(thing.script)[:1]:
                    yield source.name, (DISCRETE, CONTINUOUS)[int(stated[1])] if stated else None
