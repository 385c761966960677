"""Supplies Unity players, each built once for its inputs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from compat_harness.behaviors import BALL_NAME
from compat_harness.declarations import descriptors, scenes
from compat_harness.declarations.wire_format import STANDARD, WireFormat
from compat_harness.errors import SetupError, UsageError
from compat_harness.players.package import Package
from compat_harness.players.player import Player, Provider, ReleaseEvidence, Scene
from compat_harness.players.unity import editors
from compat_harness.players.unity.build import Build, method_for
from compat_harness.players.unity.inference import Inference
from compat_harness.system import cache

SINGLE_AGENT_SCENE = "Basic"


class UnityProvider(Provider):
    kind = "unity"
    runs_csharp = True
    needs_source = True
    release_evidence = ReleaseEvidence.ALWAYS

    def missing(self) -> str | None:
        if self.settings.unity is not None:
            return None  # Whoever names an Editor wants it used, or an error.
        missing = []
        if self.repository is None:
            missing.append("an ML-Agents checkout (--repo)")
        if not editors.installed():
            missing.append("a Unity Editor (--unity)")
        return " and ".join(missing) or None

    def validate(self) -> None:
        if self.repository is None:
            raise UsageError(
                "Building with Unity needs an ML-Agents repository.", fix="Give --repo, or run in a checkout."
            )

    def inputs(self, package: Package | None) -> object | None:
        return self._build(package, Scene.CHOSEN).inputs

    @contextmanager
    def provide(self, package: Package | None, scene: Scene) -> Iterator[Player]:
        assert package is not None
        build = self._build(package, scene)
        entry = cache.Entry.keyed("players", "unity", build.inputs)

        def make() -> dict[str, Any]:
            self.progress.note(f"Building {build.scene} at {package.name} with {build.editor.path}, once.")
            # One licence seat, and a build takes every core anyway.
            with cache.one_at_a_time("unity-editor"):
                executable = build.run(entry).relative_to(entry.path)
            return {"executable": str(executable), "csharp": package.name, "scene": build.scene}

        with entry.use(make, sound=lambda facts: (entry.path / facts.get("executable", "")).is_file()) as facts:
            try:
                schema = WireFormat.declared_by(descriptors.in_csharp(build.tree).values())
            except SetupError:
                schema = STANDARD  # A real player needs no schema from us, and the tap can do without.
            executable = entry.path / facts["executable"]
            yield Player(
                command=(str(executable),),
                identity=entry.name,
                schema=schema,
                episode_end=package.episode_end,
                model_runner=Inference(package, executable, entry, self.settings),
            )

    def _build(self, package: Package | None, scene: Scene) -> Build:
        assert package is not None and package.tree is not None
        tree, settings = package.tree, self.settings
        editor = editors.find(settings.unity, editors.wanted_version(tree))
        name = SINGLE_AGENT_SCENE if scene is Scene.SINGLE_AGENT else settings.scene or BALL_NAME
        return Build(editor, tree, scenes.find(tree, name), settings.build_method or method_for(tree))
