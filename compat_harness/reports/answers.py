"""Makes one answer of all the results of a pair."""

from collections.abc import Sequence

from compat_harness.players import table as player_table
from compat_harness.results import Answer, Reason, Result, Verdict
from compat_harness.system.text import listed, one_line

# What it means that a check passes, and that it fails.
_MEANINGS = {
    "project": ("no break was found in your project", "your project is broken"),
    "train": ("it trains", "it does not train"),
    "echo": ("values arrive unchanged", "values do not arrive unchanged"),
    "load": ("the package loads the model", "the package does not load the model"),
    "features": ("other kinds of agent work too", "it fails"),
    "infer": ("inference works", "inference does not work"),
    "llapi": ("the low-level API works", "the low-level API does not work"),
    "gym": ("the gym wrapper works", "the gym wrapper does not work"),
    "resume": ("the checkpoint resumes", "the checkpoint does not resume"),
    "config": ("the trainer takes your config as written", "your config does not work as written"),
}
# A pair works when these pass, so an answer names those that did not run.
_WHAT_WORKS_MEANS = ("train", "echo", "load")
_WORST_FIRST = (Verdict.FAIL, Verdict.ERROR, Verdict.EXPECTED_FAIL, Verdict.PASS)


def by_pair(results: Sequence[Result]) -> dict[tuple[str, str | None], list[Result]]:
    """A prebuilt player names its C# only in the checks in which it said hello."""
    announced = {result.python: result.csharp for result in results if result.csharp}
    pairs: dict[tuple[str, str | None], list[Result]] = {}
    for result in results:
        pairs.setdefault((result.python, result.csharp or announced.get(result.python)), []).append(result)
    return pairs


def of(results: Sequence[Result]) -> list[Answer]:
    return [_answer(python, csharp, own) for (python, csharp), own in by_pair(results).items()]


def verdict_of(results: Sequence[Result]) -> Verdict:
    """For the results of one pair. If all were skipped, nothing was tested."""
    return next((each for each in _WORST_FIRST if any(result.verdict is each for result in results)), Verdict.ERROR)


def troubles(results: Sequence[Result]) -> list[Result]:
    """Of one pair, worst first. What stops one check often stops the later ones too, and is given once."""
    first: dict[object, Result] = {}
    for result in results:
        if result.is_trouble or (result.verdict is Verdict.SKIP and verdict_of(results) is Verdict.ERROR):
            first.setdefault((result.verdict, result.reason or result.cause or result.message), result)
    return sorted(first.values(), key=lambda result: (*_WORST_FIRST, Verdict.SKIP).index(result.verdict))


def _answer(python: str, csharp: str | None, results: list[Result]) -> Answer:
    verdict, found = verdict_of(results), troubles(results)
    failures = [each for each in found if each.reason not in (None, Reason.UNEXPECTED_PASS)]
    passes = [each for each in results if each.verdict is Verdict.PASS or each.reason is Reason.UNEXPECTED_PASS]
    not_tested = _not_tested(results, passes)
    sentences = [f"{_opening(verdict, bool(failures))}: trainer {python} with C# {csharp or 'unknown'}."]
    if passes or failures:
        sentences.append(_what_was_found(passes, failures))
    sentences += [_what_to_do(each) for each in found if each.verdict is found[0].verdict]
    if not_tested and passes:
        sentences.append(f"Not tested: {'; '.join(not_tested)}.")
    return Answer(python, csharp, verdict, one_line(" ".join(dict.fromkeys(sentences))), not_tested)


def _opening(verdict: Verdict, has_failures: bool) -> str:
    if verdict is Verdict.ERROR:
        return "COULD NOT TEST"
    if verdict is Verdict.EXPECTED_FAIL:
        return "DOES NOT WORK, as the config expects"
    if verdict is Verdict.FAIL:
        return "DOES NOT WORK" if has_failures else "WORKS, though the config expects it not to"
    return "WORKS"


def _what_was_found(passes: list[Result], failures: list[Result]) -> str:
    clauses = [listed(_meanings(each.check)[0] for each in passes), listed(map(_failure, failures))]
    sentence = ", but ".join(filter(None, clauses))
    return f"{sentence[0].upper()}{sentence[1:]}."


def _failure(result: Result) -> str:
    clause = _meanings(result.check)[1]
    if result.reason is Reason.CSHARP_BROKEN:
        clause = "the C# does not compile"
    elif result.reason in (Reason.HANDSHAKE_REFUSED, Reason.NEVER_CONNECTED):
        clause = "the halves do not connect"
    agents = f" for agents with {result.evidence['feature']}" if "feature" in result.evidence else ""
    return f"{clause}{agents} ({result.reason}{', from the catalogue' if result.from_catalogue else ''})"


def _what_to_do(result: Result) -> str:
    if result.verdict is Verdict.EXPECTED_FAIL:
        return ""
    if result.reason is Reason.PROJECT_BROKEN:
        return f"{result.message} {result.fix}"
    if result.verdict is Verdict.FAIL:
        return result.fix or result.message
    return f"{result.message} {result.fix or ''}"


def _not_tested(results: list[Result], passes: list[Result]) -> list[str]:
    judged = {result.check for result in results if result.verdict not in (Verdict.ERROR, Verdict.SKIP)}
    open_checks = [name for name in (*_WHAT_WORKS_MEANS, *(each.check for each in results)) if name not in judged]
    phrases = [phrase for result in results for phrase in result.not_tested]
    phrases += [f"whether {_meanings(name)[0]}" for name in open_checks]
    phrases += [phrase for result in passes for phrase in player_table.not_tested_by(result.player)]
    return list(dict.fromkeys(phrases))


def _meanings(check: str) -> tuple[str, str]:
    return _MEANINGS.get(check, (f"the {check} check passes", f"the {check} check fails"))
