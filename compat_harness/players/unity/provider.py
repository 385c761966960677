"""Supplies Unity players, each built once for its inputs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from compat_harness.behaviors import BALL_NAME
from compat_harness.config.settings import UNITY, Settings
from compat_harness.declarations import descriptors, scenes
from compat_harness.declarations.wire_format import STANDARD, WireFormat
from compat_harness.errors import SetupError
from compat_harness.players.package import Package
from compat_harness.players.player import Player
from compat_harness.players.unity import editors
from compat_harness.players.unity.build import Build, method_for
from compat_harness.system import cache
from compat_harness.system.progress import Progress

SINGLE_AGENT_SCENE = "Basic"


class UnityProvider:
    kind = UNITY

    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings = settings
        self._progress = progress

    @contextmanager
    def provide(self, package: Package | None, *, single_agent: bool) -> Iterator[Player]:
        assert package is not None and package.tree is not None
        tree, settings = package.tree, self._settings
        editor = editors.find(settings.unity, editors.wanted_version(tree))
        scene = scenes.find(tree, SINGLE_AGENT_SCENE if single_agent else settings.scene or BALL_NAME)
        build = Build(editor, tree, scene, settings.build_method or method_for(tree))
        entry = cache.Entry.keyed("players", "unity", build.inputs)

        def make() -> dict[str, Any]:
            self._progress.note(f"Building {scene} at {package.name} with {editor.path}, once.")
            # One licence seat, and a build takes every core anyway.
            with cache.one_at_a_time("unity-editor"):
                executable = build.run(entry).relative_to(entry.path)
            return {"executable": str(executable), "csharp": package.name, "scene": scene}

        with entry.use(make, sound=lambda facts: (entry.path / facts.get("executable", "")).is_file()) as facts:
            try:
                schema = WireFormat.declared_by(descriptors.in_csharp(tree).values())
            except SetupError:
                schema = STANDARD  # A real player needs no schema from us, and the tap can do without.
            yield Player(
                command=(str(entry.path / facts["executable"]),),
                identity=entry.name,
                schema=schema,
                episode_end=package.episode_end,
                build_folder=entry.path / "build",
            )
