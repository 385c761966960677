"""What changed between two packages' public C#, arranged for looking up from a script."""

from collections.abc import Iterable, Iterator, Mapping

from compat_harness.compatibility import csharp_names
from compat_harness.diff.csharp_api.change import ApiChange
from compat_harness.diff.csharp_api.changes import api_changes
from compat_harness.diff.csharp_api.members import plain_name
from compat_harness.diff.csharp_api.runtime import EXTENSIONS_ROOT, reach
from compat_harness.formats.csharp.syntax import short_name
from compat_harness.formats.csharp.types import Member, Type
from compat_harness.packages.package import Package
from compat_harness.projects.scripts.index import Index
from compat_harness.source import places
from compat_harness.source.trees import Tree

TYPE_GONE = ("type-removed", "type-hidden")

_AXES = {True: "channel, row, column", False: "row, column, channel"}


class Api:
    def __init__(
        self, old: Package, new: Package, library_names: Mapping[str, str], extended: tuple[Tree, Tree] | None
    ) -> None:
        """Raises SetupError if some of either source cannot be read.

        `library_names` are the inference library's types that the scripts must rename anyway, with their new names.
        `extended` has both packages with their extensions, if those are to be compared too.
        """
        assert old.tree and new.tree
        trees = extended or (old.tree, new.tree)
        roots = [*places.CSHARP_ROOTS, *([EXTENSIONS_ROOT] if extended else [])]
        self.old, self.new = (Index.of_package(tree, roots) for tree in trees)
        self._library_names = library_names
        self.every_change = api_changes(*trees, roots)
        # An enum's numbers matter to scenes. Scripts use its names.
        self.changes = [
            change
            for change in self.every_change
            if change.kind != "value-changed" and not self._follows_the_library(change)
        ]
        self.channels_first = channels_first = new.declared.channels_first.required()
        if old.declared.channels_first.required() != channels_first:
            self.changes += self._reordered_axes(channels_first)
        # With these, a script whose `using` lines were moved already is still read.
        self.former_namespaces: dict[str, set[str]] = {}
        for change in self.changes:
            now = change.new_type if change.kind == "namespace-changed" else None
            if now and not self.new.has_namespace(change.type.namespace):
                self.former_namespaces.setdefault(now.namespace, set()).add(change.type.namespace)
        self.changed_type_names = {short_name(change.type.name) for change in self.changes}
        members = [change.member for change in self.changes if change.member]
        members += [member for change in self.changes if change.kind in TYPE_GONE for member in change.type.members]
        self.changed_member_names = {member.name for member in members if reach(member.modifiers)} - {"new", "this"}

    def about(self, types: Iterable[Type]) -> list[ApiChange]:
        """The changes to these types and their members."""
        keys = {(each.namespace, each.name) for each in types}
        return [change for change in self.changes if (change.type.namespace, change.type.name) in keys]

    def new_form(self, owners: Iterable[Type], member: str | None) -> str | None:
        """What the new package has for the same purpose, as it is declared there."""
        for owner in owners:
            for other in csharp_names.with_same_purpose(f"{owner.name}.{member}" if member else owner.name):
                type_name, _, member_name = other.partition(".")
                for found in self.new.named(type_name):
                    members = [each for each in found.members if each.name == member_name and _is_offered(each)]
                    if members and _is_offered(found):
                        return f"{found.name}.{members[0].signature}" if len(members) == 1 else other
                    if not member_name and _is_offered(found):
                        return f"{found.namespace}.{found.name}"
        return None

    def renamed_type(self, was: Type) -> Type | None:
        named = (found for other in csharp_names.with_same_purpose(was.name) for found in self.new.named(other))
        return next(filter(_is_offered, named), None)

    def heirs(self, owner: Type, was: Member) -> list[Member]:
        """The members that the same object now has for this one's purpose."""
        names = {name.partition(".")[2] for name in csharp_names.with_same_purpose(f"{owner.name}.{was.name}")}
        wanted = {plain_name(name) for name in (was.name, *names)}
        members = (member for now in self.new.named(self._name_now(short_name(owner.name))) for member in now.members)
        return [member for member in members if plain_name(member.name) in wanted and _is_offered(member)]

    def has_same_form(self, was: Member, now: Member) -> bool:
        """Whether the two differ in name alone, once the types that were renamed are."""

        def form(member: Member) -> list[object]:
            types = [self._name_now(name) for name in (member.type, *(member.parameters or ()))]
            return [*types, member.parameters is None, member.modifiers & {"static", "public", "virtual"}]

        return form(was) == form(now) and now.optional >= was.optional

    def only_renames_parameter_types(self, change: ApiChange) -> bool:
        was, now = change.member, change.successor
        if change.kind != "signature-changed" or was is None or now is None:
            return False
        return was.parameters != now.parameters and self.has_same_form(was, now)

    def _name_now(self, name: str) -> str:
        """A type that is only obsolete is not renamed."""
        is_gone = not any(reach(each.modifiers) for each in self.new.named(name))
        renamed = next(filter(None, map(self.renamed_type, self.old.named(name))), None) if is_gone else None
        return renamed.name if renamed else self._library_names.get(name, name)

    def _follows_the_library(self, change: ApiChange) -> bool:
        was, now = change.member, change.successor
        if change.kind != "signature-changed" or was is None or now is None or was.accessors != now.accessors:
            return False
        return bool({was.type, *(was.parameters or ())} & self._library_names.keys()) and self.has_same_form(was, now)

    def namespaces_for(self, member: Member) -> list[str]:
        """Those of the new package's types that a new member's parameters name."""
        names = (parameter.split()[-1] for parameter in member.parameters or ())
        return sorted({found.namespace for name in names for found in self.new.named(name)})

    def _reordered_axes(self, channels_first: bool) -> Iterator[ApiChange]:
        for name in csharp_names.taking_image_axes():
            type_name, _, member_name = name.partition(".")
            title = f"The indexer of {type_name}" if member_name == "this" else name
            message = f"{title} now takes {_AXES[channels_first]}, and no longer {_AXES[not channels_first]}."
            fix = "Reorder the arguments, or name them. The old order still compiles, and scrambles the image."
            for owner in self.old.named(type_name):
                for member in owner.members:
                    if member.name == member_name and len(member.parameters or ()) >= 3:
                        yield ApiChange("break", "axes-reordered", message, fix, owner, member)


def _is_offered(declared: Type | Member) -> bool:
    return reach(declared.modifiers) > 0 and "obsolete" not in declared.modifiers
