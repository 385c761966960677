"""The condition that inference code which changed since the baseline has run."""

import re
from collections.abc import Iterator

from compat_harness.checks import infer, load
from compat_harness.compatibility import operators
from compat_harness.compatibility.names import LOCAL
from compat_harness.diff.revision import Revision
from compat_harness.errors import SetupError
from compat_harness.formats.csharp import syntax
from compat_harness.players.unity.inference import Inference
from compat_harness.results import Gate, Report, Result, Verdict
from compat_harness.source import places
from compat_harness.source.source_files import file_name
from compat_harness.system.text import listed

_NAME = "changed inference ran"
# The package's check of a model lies in the same folder, and `load` runs that.
_INFERENCE_CODE = re.compile(r"/Inference(Brain)?/(?!\w*ModelParamLoader\.cs)|/(Barracuda|Sentis)Policy\.cs")
_MOST_NAMED = 5


def changes(old: Revision, new: Revision) -> list[str]:
    """The files that differ in more than comments and layout, and the library if its version does."""
    try:
        paths = {path for each in (old, new) for path in each.csharp.csharp_files(*places.CSHARP_ROOTS)}
        differing = (path for path in paths if _INFERENCE_CODE.search(path) and not old.csharp.same(new.csharp, path))
        found = [path for path in sorted(differing) if _words(old.csharp.code(path)) != _words(new.csharp.code(path))]
    except SetupError:
        return []  # The gate on unread source says so.
    before, after = (each.package.dependencies.value or {} for each in (old, new))
    return found + [name for name in operators.libraries() if name in after and before.get(name) != after[name]]


def gate(changed: list[str], tested: Report) -> Iterator[Gate]:
    if not changed:
        return
    what = f"Inference code changed, in {listed(map(file_name, changed), _MOST_NAMED)}"
    own = [result for result in tested.results if result.csharp == LOCAL]
    inferred = [result for result in own if "library" in result.evidence]
    if any(map(_ran_a_model_in_unity, own)):
        yield Gate(_NAME, Verdict.PASS, f"{what}, and a player that Unity built ran a model.")
    elif not inferred:
        fix = "Give --player=dotnet with --check=infer, which downloads the inference library."
        yield Gate(_NAME, Verdict.ERROR, f"{what}, and no model was run. {fix}")
    elif missed := set.intersection(*(_never_ran(result, changed) for result in inferred)):
        fix = "Add a trainer whose models reach it to the config's `matrix`, or use --player=unity."
        yield Gate(_NAME, Verdict.ERROR, f"{what}, and this never ran: {listed(sorted(missed), _MOST_NAMED)}. {fix}")
    else:
        yield Gate(_NAME, Verdict.PASS, f"{what}, and the {infer.CHECK.name} check ran it.")


def _ran_a_model_in_unity(result: Result) -> bool:
    is_loaded = result.check == load.CHECK.name and result.verdict is Verdict.PASS
    return is_loaded and result.evidence.get("load") == Inference.method


def _never_ran(result: Result, changed: list[str]) -> set[str]:
    return {method["name"] for method in result.evidence.get("never_ran", ()) if method["path"] in changed}


def _words(source: str) -> list[str]:
    code = source.encode()
    for comment in list(syntax.descendants(syntax.parse_leniently(source), *syntax.COMMENTS))[::-1]:
        code = code[: comment.start_byte] + code[comment.end_byte :]
    return code.decode(errors="replace").split()
