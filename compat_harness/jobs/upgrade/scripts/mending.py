"""Rewrites the places in one script where only one new text can be right."""

import re
from dataclasses import replace
from functools import partial

from tree_sitter import Node

from compat_harness.compatibility import csharp_names
from compat_harness.diff.csharp_api.change import ApiChange
from compat_harness.diff.finding import Finding
from compat_harness.formats.csharp import syntax
from compat_harness.formats.csharp.syntax import field, text
from compat_harness.formats.csharp.types import Member, Type
from compat_harness.jobs.upgrade.patch import Edit
from compat_harness.jobs.upgrade.scripts import actions, breaks, returned_actions, rewriting, sensors
from compat_harness.jobs.upgrade.scripts.action_kinds import ActionKinds, ByHand
from compat_harness.jobs.upgrade.scripts.api import TYPE_GONE, Api
from compat_harness.jobs.upgrade.scripts.rewriting import (
    LINQ,
    Rewrite,
    after,
    arguments_of,
    before,
    call_of,
    has_effects,
    method_round,
    parent,
    part,
    replaced,
    results_of,
    unused_name,
)
from compat_harness.jobs.upgrade.scripts.sequences import LIST, SEQUENCE, is_only_a_sequence
from compat_harness.jobs.upgrade.scripts.site import Site
from compat_harness.projects.scripts.index import Index
from compat_harness.projects.scripts.script import UserScript
from compat_harness.projects.scripts.uses import Use

_OBSERVES = "CollectObservations"
_MESSAGE = re.compile(r"Awake|Start|Reset|(Fixed|Late)?Update|On[A-Z]\w*")
_NEEDS_THE_SENSOR = f"It lies outside {_OBSERVES}, so it must be handed the sensor."


class Mender:
    def __init__(self, script: UserScript, own: Index, api: Api, kinds: ActionKinds) -> None:
        self._script = script
        self._own = own
        self._code = own.sources[script.where].encode()
        self._api = api
        self._kinds = kinds
        self._gone: dict[Node, list[str]] = {}

    def mend(self, sites: list[Site]) -> tuple[list[Site], list[Edit]]:
        """Gives the sites again, each marked as patched or with why it is not, and the edits."""
        done, marked = Rewrite(), []
        for site in sites:
            try:
                rewrite = self._rewrite(site)
                finding = replace(site.finding, patched=rewrite is not None)
            except ByHand as why:
                rewrite, finding = None, _with_reason(site.finding, str(why))
            marked.append(replace(site, finding=finding))
            if rewrite:
                done.edits += rewrite.edits
                done.usings += rewrite.usings
        return marked, [*done.edits, *rewriting.using_edits(self._script, self._code, self._gone, done.usings)]

    def _rewrite(self, site: Site) -> Rewrite | None:
        node, change = site.node, site.change
        if node is None:
            return None
        if change is None:
            return self._using(node)
        if site.use:
            return self._use(node, site.use, change)
        if change.kind == "abstract-added":
            return self._missing(node, change)
        return self._override(node, change) if change.member else self._type(node, change)

    def _missing(self, declaration: Node, change: ApiChange) -> Rewrite | None:
        """A member that the class must now have."""
        assert change.member
        name = change.member.name
        if change.type.name == "ISensor" and name in sensors.SPECS:
            return sensors.add_spec(self._script, self._own, declaration, name, channels_first=self._api.channels_first)
        for method in syntax.children(part(declaration, "body"), "method_declaration"):
            for was in change.type.members:
                if was.name == field(method, "name") and change.member in self._api.heirs(change.type, was):
                    return self._as_an_array(method, was, change.member)
        return None

    def _as_an_array(self, method: Node, was: Member, now: Member) -> Rewrite | None:
        """A method that made one thing now makes several."""
        if now.type != f"{was.type}[]" or now.parameters != () or syntax.operands(part(method, "parameters")):
            return None
        self._require_free(now.name, method, self._script.enclosing(method))
        for where, code in self._own.sources.items():
            names = syntax.descendants(syntax.parse_leniently(code), "identifier") if was.name in code else ()
            if any(text(name) == was.name and parent(name).type != "method_declaration" for name in names):
                raise ByHand(f"{where} calls {was.name}, and would now get an array.")
        made = part(method, "returns")
        edits = [after(made, "[]"), replaced(part(method, "name"), now.name)]
        for result in results_of(method):
            if result.type != "throw_expression":
                edits += [before(result, f"new {text(made)}[] {{ "), after(result, " }")]
        return Rewrite(edits)

    def _no_longer_an_override(self, method: Node, own: Type) -> Rewrite | None:
        """The method stays, for the project's own callers and subclasses."""
        name, modifiers = field(method, "name"), {text(each): each for each in syntax.children(method, "modifier")}
        if any(self._script.is_own(each) and each != own for each, _ in self._script.members(own, name)):
            return None
        may_be_virtual = not ({"abstract", "sealed"} & modifiers.keys() or "sealed" in own.modifiers)
        if may_be_virtual:
            return Rewrite([replaced(modifiers["override"], "virtual")])
        gone = [node for word, node in modifiers.items() if word in ("override", "sealed")]
        return Rewrite([Edit(node.start_byte, (node.next_sibling or node).start_byte, "") for node in gone])

    def _using(self, node: Node) -> Rewrite | None:
        if node.child_by_field_name("name") or len(node.children) > 3:
            return None  # An alias, or a global one, serves names that were not followed.
        self._gone[node] = breaks.new_homes(self._script, self._api, text(syntax.operands(node)[-1]))
        return Rewrite()

    def _type(self, name: Node, change: ApiChange) -> Rewrite | None:
        now = change.new_type if change.kind == "namespace-changed" else None
        if change.kind in TYPE_GONE:
            now = self._api.renamed_type(change.type)
        if now is None or (now.name != text(name) and self._script.find(now.name)):
            return None
        if parent(name).child_by_field_name("name") == name and parent(name).type != "attribute":
            return Rewrite([replaced(parent(name), f"{now.namespace}.{now.name}")])
        return Rewrite([replaced(name, now.name)] if now.name != text(name) else [], [now.namespace])

    def _override(self, method: Node, change: ApiChange) -> Rewrite | None:
        was, own = change.member, self._script.enclosing(method)
        assert was and own
        heirs = self._api.heirs(change.type, was)
        if change.type.name == "Agent" and (was.parameters or ())[:1] == ("float[]",):
            for now in heirs:
                if now.parameters in (("ActionBuffers",), ("in ActionBuffers",)):
                    kind = partial(self._kinds.of, own.name)
                    return actions.rewrite(self._script, self._code, method, now.name, kind)
        if was.signature == f"{actions.HEURISTIC}()" and any(now.parameters == ("in ActionBuffers",) for now in heirs):
            return returned_actions.rewrite(self._script, self._code, method, self._kinds, own.name)
        if (
            change.kind == "member-removed"
            and f"{change.type.name}.{was.name}" == "SensorComponent.GetObservationShape"
        ):
            return self._no_longer_an_override(method, own)
        if several := next((now for now in heirs if now.type == f"{was.type}[]"), None):
            return self._as_an_array(method, was, several)
        if was.signature == f"{_OBSERVES}()" and (vector_sensors := self._api.new.named("VectorSensor")):
            if not any(now.parameters == ("VectorSensor",) for now in heirs):
                return None
            given = unused_name("sensor", method)
            edits = [replaced(part(call, "arguments"), f"({given})") for call in actions.base_calls(method)]
            edits.append(replaced(part(method, "parameters"), f"(VectorSensor {given})"))
            return Rewrite(edits, [vector_sensors[0].namespace])
        # A parameter's type that was renamed has a site of its own.
        if self._api.only_renames_parameter_types(change):
            return Rewrite()
        return self._renamed(part(method, "name"), was, heirs, own)

    def _renamed(self, name: Node, was: Member, heirs: list[Member], owner: Type | None) -> Rewrite | None:
        for now in heirs:
            if now.name != was.name and self._api.has_same_form(was, now):
                self._require_free(now.name, name, owner)
                return Rewrite([replaced(name, now.name)])
        return None

    def _require_free(self, new_name: str, node: Node, owner: Type | None) -> None:
        is_a_member = any(self._script.is_own(each) for each, _ in self._script.members(owner, new_name))
        variables = syntax.descendants(method_round(node) or node, "variable_declarator", "parameter")
        if is_a_member or any(field(each, "name") == new_name for each in variables):
            raise ByHand(f"The script has a `{new_name}` of its own.")

    def _use(self, node: Node, use: Use, change: ApiChange) -> Rewrite | None:
        was = change.member or next((each for each in change.type.members if each.name == use.name), None)
        if was is None or use.name == "new":
            return None
        call, method = node if use.name == "this" else call_of(node), method_round(node)
        if change.kind == "axes-reordered":
            return self._axes(arguments_of(call), f"{change.type.name}.{was.name}")
        if (
            method
            and call in actions.base_calls(method)
            and was.name in ("AgentAction", actions.RECEIVED, actions.HEURISTIC, _OBSERVES)
        ):
            return self._override(method, change)
        heirs = self._api.heirs(change.type, was)
        if was.name == "agentParameters":
            return self._max_step(node, use)
        if call and was.name == "AddVectorObs":
            return self._observation(node, call, use)
        if call and was.name in ("SetMask", "WriteMask") and any(now.name == "SetActionEnabled" for now in heirs):
            return self._mask(node, call)
        if call and SEQUENCE in (was.parameters or ()):
            return self._as_a_list(node, call, was, heirs)
        added = csharp_names.added_argument(f"{change.type.name}.{was.name}")
        if call and added and (given := arguments_of(call)) and change.successor:
            return (
                Rewrite([after(given[-1], f", {added}")])
                if len(change.successor.parameters or ()) == len(given) + 1
                else None
            )
        if call and was.parameters == () and not use.is_write:
            for now in heirs:
                if now.parameters is None and now.type == was.type:
                    self._require_free(now.name, node, use.receiver.declared if use.receiver else None)
                    return Rewrite([Edit(node.start_byte, call.end_byte, now.name)])
        if was.name == "Done" and change.kind != "deprecated" and method and _rewards_after(method, node):
            raise ByHand("A reward may follow it, and would now go to the next episode.")
        if change.member is None and any(now == was for now in heirs):
            return Rewrite()  # Only its type was renamed, which has a site of its own.
        if use.is_write:
            heirs = [now for now in heirs if "set" in now.accessors]
        return self._renamed(node, was, heirs, use.receiver.declared if use.receiver else None)

    def _max_step(self, name: Node, use: Use) -> Rewrite | None:
        """The package moves the stored value of `agentParameters.maxStep` itself."""
        access = parent(name if use.is_bare else parent(name))
        members = (member.name for agent in self._api.new.named("Agent") for member in agent.members)
        now = next((each for each in members if each in ("maxStep", "MaxStep")), None)
        if now is None or access.type != "member_access_expression" or field(access, "name") != "maxStep":
            return None
        self._require_free(now, name, use.receiver.declared if use.receiver else None)
        return Rewrite([Edit(name.start_byte, access.end_byte, now)])

    def _axes(self, values: list[Node], member: str) -> Rewrite:
        """Names keep the order of evaluation, and show a later reader that the line was seen to."""
        row, column, channel, *rest = csharp_names.taking_image_axes()[member]
        names = [row, column, channel, *rest] if self._api.channels_first else [channel, row, column, *rest]
        if not 3 <= len(values) <= len(names):
            raise ByHand("Only some of its arguments have names.")
        return Rewrite([before(value, f"{name}: ") for value, name in zip(values, names, strict=False)])

    def _observation(self, name: Node, call: Node, use: Use) -> Rewrite | None:
        method, values = method_round(name), arguments_of(call)
        if not values or not self._api.new.named("VectorSensor"):
            return None
        if method is None or not (use.is_bare or field(call, "function").startswith("this.")):
            raise ByHand(_NEEDS_THE_SENSOR)
        new_name = "AddOneHotObservation" if len(values) == 2 else "AddObservation"
        done = self._listed(values[0]) if len(values) == 1 else Rewrite()
        if not _observes(method):
            done.edits += self._handing_the_sensor_to(method)
        done.edits.append(replaced(part(call, "function"), f"{unused_name('sensor', method)}.{new_name}"))
        return done

    def _handing_the_sensor_to(self, helper: Node) -> list[Edit]:
        """For a method that nothing calls but its class's own CollectObservations."""
        name, listing = part(helper, "name"), part(helper, "parameters")
        named = (each for each in syntax.descendants(self._script.root, "identifier") if text(each) == text(name))
        calls = [(call_of(each), method_round(each)) for each in named if each != name]
        is_named_elsewhere = sum(text(name) in code for code in self._own.sources.values()) > 1
        if (
            is_named_elsewhere
            or (not calls and self._may_be_called_by_unity(text(name)))
            or "override" in map(text, syntax.children(helper, "modifier"))
        ):
            raise ByHand(_NEEDS_THE_SENSOR)
        comma = ", " if syntax.operands(listing) else ""
        edits = [after(listing.children[0], f"VectorSensor {unused_name('sensor', helper)}{comma}")]
        for call, caller in calls:
            if call is None or caller is None or not _observes(caller) or parent(caller) != parent(helper):
                raise ByHand(_NEEDS_THE_SENSOR)
            given = part(call, "arguments")
            edits.append(
                after(given.children[0], unused_name("sensor", caller) + (", " if syntax.operands(given) else ""))
            )
        return edits

    def _may_be_called_by_unity(self, name: str) -> bool:
        """Unity finds its own messages by name, and so do SendMessage and Invoke."""
        return bool(_MESSAGE.fullmatch(name)) or f'"{name}"'.encode() in self._code

    def _as_a_list(self, name: Node, call: Node, was: Member, heirs: list[Member]) -> Rewrite | None:
        taken, values = was.parameters or (), arguments_of(call)
        wanted = tuple(LIST if each == SEQUENCE else each for each in taken)
        now = next((each for each in heirs if each.parameters == wanted), None)
        if now is None or not values:
            return None
        done = self._listed(values[taken.index(SEQUENCE)])
        done.edits += [replaced(name, now.name)] if now.name != was.name else []
        return done

    def _listed(self, value: Node) -> Rewrite:
        needs_it = is_only_a_sequence(self._script, value)
        if needs_it is None:
            raise ByHand("The type of its argument could not be told.")
        if not needs_it:
            return Rewrite()
        if value.type in ("identifier", "invocation_expression", "member_access_expression"):
            return Rewrite([after(value, ".ToList()")], [LINQ])
        return Rewrite([before(value, "("), after(value, ").ToList()")], [LINQ])

    def _mask(self, name: Node, call: Node) -> Rewrite:
        """The old call takes the actions to forbid, and the new one takes one action."""
        values, statement = arguments_of(call), parent(call)
        if len(values) != 2 or statement.type != "expression_statement" or not method_round(call):
            raise ByHand("It is not a plain statement with a branch and a list.")
        branch, forbidden = values
        edits = [replaced(name, "SetActionEnabled")]
        lists = syntax.children(forbidden, "initializer_expression")
        if lists and len(only := syntax.operands(lists[0])) == 1:
            return Rewrite([*edits, replaced(forbidden, f"{text(only[0])}, false")])
        if has_effects(branch) or has_effects(part(call, "function")):
            raise ByHand("A loop would evaluate its branch more than once.")
        each = unused_name("forbidden", method_round(call) or call)
        loop = before(statement, f"foreach (var {each} in {text(forbidden)}) ")
        return Rewrite([*edits, loop, replaced(forbidden, f"{each}, false")])


def _observes(method: Node) -> bool:
    return field(method, "name") == _OBSERVES and not syntax.operands(part(method, "parameters"))


def _rewards_after(method: Node, node: Node) -> bool:
    """In the blocks that hold the call, and before a `return` there."""
    for outer in (node, *syntax.ancestors(node)):
        if outer == method or _is_a_handler(outer):
            break
        later = parent(outer).named_children if parent(outer).type in ("block", "switch_section") else []
        for statement in (each for each in later if each.start_byte > node.start_byte):
            if statement.type == "return_statement":
                return False
            names = syntax.descendants(statement, "identifier")
            for reward in (each for each in names if text(each) in ("AddReward", "SetReward")):
                if not any(
                    _is_a_handler(each) and each.start_byte > node.start_byte for each in syntax.ancestors(reward)
                ):
                    return True
    return False


def _is_a_handler(node: Node) -> bool:
    """A lambda that is stored runs at another time than the lines round it."""
    return node.type == "lambda_expression" and parent(node).type == "assignment_expression"


def _with_reason(finding: Finding, why: str) -> Finding:
    return replace(finding, fix=f"{finding.fix} Not patched: {why}")
