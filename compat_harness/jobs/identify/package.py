"""A copy of the C# package: its folder, its `.tgz`, or a copy of the ML-Agents repository."""

from pathlib import Path

from compat_harness.compatibility import catalog
from compat_harness.compatibility.features import EVERY_KIND
from compat_harness.declarations.fact import substitutions
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.packages import lookup
from compat_harness.packages.package import Package, from_source
from compat_harness.source import places


def recognises(path: Path) -> bool:
    if path.is_file():
        return path.name.lower().endswith((".tgz", ".tar.gz"))
    return places.is_package_folder(path) or any((path / root).is_dir() for root in places.CSHARP_ROOTS)


def identify(path: Path) -> Identity:
    held = lookup.at_path(path)
    identity = Identity("package")
    identity.name_package(held.version, "from before there were packages")
    assert held.tree is not None
    package = from_source(str(path), held.tree)
    describe(identity, package)
    identity.fit_trainers(package.as_declared, EVERY_KIND)
    identity.details["minimum_unity"] = package.declared.minimum_unity.value
    identity.say("unity", f"{identity.details['minimum_unity']} or later")
    if identity.recommended:
        words = (f"--python={identity.recommended}", f"--csharp={path}", "--player=dotnet")
        identity.next.append(f"Test the pair: {command(*words)}")
    return identity


def describe(identity: Identity, package: Package) -> None:
    """Adds the package's protocol, and what was assumed about it, to the answer."""
    release, declared = package.as_declared, package.declared
    identity.api = release.protocol
    identity.say("protocol", release.protocol)
    if identity.package not in (None, package.release.version):
        identity.notes.append(catalog.stand_in_note(str(identity.package), package.release))
    identity.notes += substitutions(declared.protocol)
    # The rest matters only in choosing among the catalogue's trainers.
    if not catalog.early_trainer(release.protocol):
        identity.notes += substitutions(declared.refuses_trainers_above, declared.channels_first)
