"""Where a release keeps its C#, and how it spells things."""

from dataclasses import dataclass

from compat_harness.compatibility import catalog
from compat_harness.source import places


@dataclass(frozen=True)
class Era:
    release: catalog.PackageRelease

    def since(self, name):
        return catalog.packages().index(self.release) >= catalog.packages().index(catalog.find_package(name))

    def latest(self, values):
        """Of values keyed by the release that introduced each, the one in force."""
        return [value for name, value in values.items() if self.since(name)][-1]

    def all_of(self, values):
        """Of lists keyed by the release that added each, everything that is there by now."""
        return [item for name, items in values.items() if self.since(name) for item in items]

    @property
    def runtime(self):
        return places.CSHARP_ROOTS[0 if self.since("0.14.0") else 1]

    @property
    def project(self):
        return places.PROJECTS[0 if self.since("0.14.0") else 1]

    def csharp(self, body):
        namespace = "Unity.MLAgents" if self.since("release_1") else "MLAgents"
        lines = "".join(f"    {line}\n" for line in body.strip().splitlines() if line.strip())
        return f"using System;\n\nnamespace {namespace}\n{{\n{lines}}}\n"


def block(header, *members):
    lines = [f"    {line}" for member in members for line in member.splitlines()]
    return "\n".join([header, "{", *lines, "}"])
