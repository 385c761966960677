"""A pipeline with no trainer in it: a function gives each check's answer."""

from contextlib import nullcontext
from dataclasses import replace

from compat_harness.pairs.pipeline import Pipeline
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import blank_result
from compat_harness.results import Reason, Verdict
from compat_harness.settings import Settings
from compat_harness.source.repository import Repository
from compat_harness.system.progress import Progress


class ScriptedRunner:
    """`answer(python, csharp, check)` gives None for a pass, a Reason, a Verdict or a result's fields. It may raise."""

    def __init__(self, resolver, answer):
        self.resolver = resolver
        self.answer = answer
        self.calls = []

    def importing(self, pair, checks):
        return nullcontext()

    def run(self, pair, check, *, alone=False):
        self.calls.append((*pair.texts, check.name))
        answer = self.answer(*pair.texts, check.name) or Verdict.PASS
        if isinstance(answer, Reason):
            answer = {"verdict": Verdict.FAIL, "reason": answer}
        elif isinstance(answer, Verdict):
            answer = {"verdict": answer}
        blank = blank_result(pair, check, self.resolver)
        return replace(blank, **{"message": "As scripted.", "run_id": str(len(self.calls))} | answer)


def pipeline(answer=lambda *asked: None, *, repo=None, known_breaks=(), **settings):
    """Give `output=tmp_path` to anything that keeps a journal. `pipeline.runner.calls` lists what was asked."""
    resolver = Resolver(
        Settings(**{"player": "simulated", "check": ("train",)} | settings), repo and Repository(repo), Progress()
    )
    return Pipeline(resolver, ScriptedRunner(resolver, answer), known_breaks)


def run_command_line(answer):
    """The real command line on a scripted runner, for a test that needs a process of its own."""
    from compat_harness.cli import main, wiring

    wiring.Runner = lambda resolver, fork_servers: ScriptedRunner(resolver, answer)
    main()
