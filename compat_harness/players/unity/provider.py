"""Supplies Unity players, each built once for its inputs."""

from collections.abc import Iterator
from contextlib import contextmanager

from compat_harness.behaviors import BALL_NAME
from compat_harness.declarations.package import PackageDeclarations
from compat_harness.errors import SetupError, UsageError
from compat_harness.formats import scenes
from compat_harness.formats.wire.schema import STANDARD, WireFormat
from compat_harness.packages import lookup
from compat_harness.packages.package import Package
from compat_harness.packages.unity_project import ProjectFolder
from compat_harness.players.player import CHOSEN_SCENE, SINGLE_AGENT, NeededScene, Player, Provider, ReleaseEvidence
from compat_harness.players.unity import editors, methods
from compat_harness.players.unity.build import EditorBuild
from compat_harness.players.unity.inference import Inference
from compat_harness.players.unity.workspace import Workspace
from compat_harness.source.revisions import UPSTREAM
from compat_harness.system import cache
from compat_harness.trainers import configs as trainer_config

SINGLE_AGENT_SCENE = "Basic"


class UnityProvider(Provider):
    kind = "unity"
    runs_csharp = True
    needs_source = True
    release_evidence = ReleaseEvidence.ALWAYS

    def missing(self) -> str | None:
        missing = []
        if self.repository is None:
            missing.append("an ML-Agents checkout (--repo)")
        if not editors.any_installed(self.repository.root if self.repository else None):
            missing.append("a Unity Editor (--unity)")
        return " and ".join(missing) or None

    def validate(self) -> None:
        if self.repository is None:
            raise UsageError(
                "Building with Unity needs an ML-Agents repository.", fix="Give --repo, or run in a checkout."
            )

    def inputs(self, package: Package | None) -> object | None:
        return self._build(package, CHOSEN_SCENE).inputs

    @contextmanager
    def provide(self, package: Package | None, scene: NeededScene) -> Iterator[Player]:
        assert package is not None
        build = self._build(package, scene)
        entry = cache.Entry.keyed("players", "unity", build.inputs)

        def make() -> cache.Facts:
            self.progress.note(f"Building {build.scene} at {package.name} with {build.editor.path}, once.")
            # One licence seat, and a build takes every core anyway.
            with cache.one_at_a_time("unity-editor"):
                built = build.run(entry)
            executable = str(built.executable.relative_to(entry.path))
            return {"executable": executable, "csharp": package.name, "scene": build.scene, "notes": built.notes}

        with entry.use(make, progress=self.progress) as facts:
            executable = entry.path / facts["executable"]
            # The project may be another revision's, and its ModelOverrider is the one in the player.
            as_built = PackageDeclarations(build.workspace.tree, package.release)
            inference = Inference(as_built, build.scene, executable, entry, self.settings)
            yield Player(
                command=(str(executable),),
                identity=entry.name,
                schema=_schema(package),
                episode_end=package.episode_end,
                model_runner=None if package.project else inference,
                notes=(*facts["notes"], *build.workspace.notes, *_other_editor(build, package)),
            )

    def _build(self, package: Package | None, scene: NeededScene) -> EditorBuild:
        assert package is not None and package.tree is not None
        if package.project:
            return self._users_build(package.project)
        self.validate()
        assert self.repository is not None
        settings, checkout = self.settings, self.repository.root
        tree = lookup.with_example_project(package.tree, self.repository)
        if tree is None:
            raise SetupError(
                f"{package.tree.label} is a package alone, and Unity needs an example project to build a player.",
                fix=f"Use --player=dotnet, or run `git fetch --tags {UPSTREAM}` in an ML-Agents checkout.",
            )
        editor = editors.find(settings.unity, editors.wanted_version(tree), checkout)
        name = SINGLE_AGENT_SCENE if scene is SINGLE_AGENT else settings.scene or BALL_NAME
        path = scenes.find(tree, name)
        workspace = Workspace(tree, path.partition("/")[0], checkout)
        return EditorBuild(editor, workspace, path, settings.build_method or methods.for_revision(tree))

    def _users_build(self, folder: ProjectFolder) -> EditorBuild:
        from compat_harness.projects import training

        settings, workspace = self.settings, Workspace.of_a_user(folder.root)
        config = trainer_config.read(settings.trainer_config) if settings.trainer_config else None
        scene = training.of(folder, settings.scene).one_scene(config)
        editor = editors.find(settings.unity, editors.wanted_version(None) or folder.unity_version, None)
        return EditorBuild(editor, workspace, f"{workspace.project}/{scene}", settings.build_method or methods.OURS)


def _schema(package: Package) -> WireFormat:
    """A real player needs no schema from us, so one that cannot be read only leaves the tap with the usual one."""
    descriptors = package.declared.descriptors.value
    try:
        return WireFormat.declared_by(descriptors.values()) if descriptors else STANDARD
    except SetupError:
        return STANDARD


def _other_editor(build: EditorBuild, package: Package) -> list[str]:
    used, wanted = build.editor.version, editors.wanted_version(build.workspace.tree)
    wanted = wanted or (package.project.unity_version if package.project else None)
    if used is None or wanted is None or f"{used}.".startswith(f"{wanted}."):
        return []
    return [f"Built with Unity {used}, because {wanted} is not installed."]
