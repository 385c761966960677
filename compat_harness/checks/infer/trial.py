"""One model's plays, and the judgement of what came of them."""

import shutil
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from compat_harness.checks.infer import comparison, sampling, steadying
from compat_harness.checks.infer.actions import Expected
from compat_harness.checks.infer.cues import NOISE, Script
from compat_harness.checks.infer.performance import Performance
from compat_harness.checks.infer.scene import Manner, Play
from compat_harness.checks.infer.subject import Subject
from compat_harness.compatibility import loading, operators
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.formats.models import InvalidModel
from compat_harness.results import Judgement, Reason, failed, unproven
from compat_harness.system.text import listed, one_line

_ASSERTION = "AssertionException"
# These come from .NET or the machine, and say nothing of the model. A built game has no assertions.
_NOT_THE_PAIRS = (
    _ASSERTION,
    "BadImageFormatException",
    "DllNotFoundException",
    "EntryPointNotFoundException",
    "FileNotFoundException",
    "MissingFieldException",
    "MissingMethodException",
    "OutOfMemoryException",
    "PlatformNotSupportedException",
    "TypeLoadException",
)
_MOST_QUOTED = 300
IN_THE_EDITOR = "Try the model in the Editor, or name the other checks with --check."


class Trial:
    def __init__(self, subject: Subject, script: Script, folder: Path, package: PackageRelease, advice: str) -> None:
        """Writes its models into `folder`. `package` names the library that runs. `advice` is for any failure."""
        self.subject = subject
        self._script = script
        self._package = package
        self._advice = advice
        model = subject.model
        folder.mkdir(parents=True)
        own = Path(shutil.copyfile(model.path, folder / model.path.name))
        noise = 0 if NOISE in script.left_out else steadying.QUARTILE
        self._steadied = steadying.of(model, noise) if steadying.is_possible(model) else None
        # A brief script has too few draws to count, so beside a steady play this one only shows that the file runs.
        self.plays = [Play(own, script.beginning() if script.is_brief and self._steadied else script, Manner.SAMPLED)]
        if self._steadied:
            steady = own.with_suffix(".steady.onnx")
            steady.write_bytes(self._steadied.for_the_library)
            self.plays.append(Play(steady, script, Manner.STEADY))
            if model.style == "deterministic" and not script.is_brief:
                self.plays.append(Play(own, script, Manner.DETERMINISTIC))

    @cached_property
    def expected(self) -> list[Expected] | InvalidModel | None:
        """None where there is no reference."""
        if self._steadied is None:
            return None
        # onnxruntime is slow to import, so that waits until the player runs.
        from compat_harness.checks.infer import reference

        try:
            return reference.of(self.subject.model, self._steadied, self._script)
        except InvalidModel as error:
            return error

    def trouble(self, performances: Mapping[Play, Performance]) -> Judgement | None:
        """In those of its plays that ended."""
        done = {play: performances[play] for play in self.plays if play in performances}
        done = {play: each for play, each in done.items() if each.is_possible}
        for play, each in done.items():
            if each.error:
                return self._thrown(play.manner, each, each.error)
            if wrong := comparison.malformed(play.script, each):
                return self._differs(play.manner, wrong)
        if isinstance(self.expected, InvalidModel):
            message = f"The package runs {self.subject.name}, and for onnxruntime it {self.expected}."
            return unproven(message, fix=IN_THE_EDITOR) if done else None
        # An exact difference says more than a count does, so the sampled play comes last.
        for play in sorted(done, key=lambda play: play.manner is Manner.SAMPLED):
            got = comparison.received(play.script, done[play])
            if self.expected is None:
                wrong = comparison.sameness(play.script, got)
            elif play.manner is Manner.SAMPLED:
                wrong = sampling.misdrawn(got, self.expected[: len(got)])
            else:
                is_deterministic = play.manner is Manner.DETERMINISTIC
                wrong = comparison.difference(play.script, got, self.expected, deterministic=is_deterministic)
            if wrong:
                return self._differs(play.manner, wrong)
        return None

    def _differs(self, manner: Manner, wrong: str) -> Judgement:
        message = f"Agents get wrong actions from {self.subject.name}{manner.value}. {wrong}{self._skipped_operators()}"
        return failed(Reason.INFERENCE_DIFFERS, message, None, fix=self._fix())

    def _thrown(self, manner: Manner, performance: Performance, error: str) -> Judgement:
        name, library = self.subject.name, operators.library_of(self._package)
        quoted = f'"{one_line(error)[:_MOST_QUOTED].strip()}"'
        fault = self.subject.model.fault_in(self._package) if error.startswith(_ASSERTION) else None
        if fault and fault.problem.reason is Reason.MODEL_UNLOADABLE:
            message = f"{fault.problem.message} {library} fails on {name}: {quoted}"
            judgement = failed(fault.problem.reason, message, "player", fix=fault.problem.fix)
            return replace(judgement, cause=fault.problem.name)
        if error.startswith(_NOT_THE_PAIRS) or manner is Manner.STEADY:
            message = f"{library} could not run {name}{manner.value}, which may be no fault of the pair: {quoted}"
            return unproven(message, "player", fix=IN_THE_EDITOR)
        if performance.actions:
            message = f"With {name}{manner.value}, step {performance.step} throws, so agents get no actions: {quoted}"
            return failed(Reason.INFERENCE_DIFFERS, message, "player", fix=self._fix())
        if performance.is_imported:
            message = f"{library} imports {name}, and the package cannot run it{manner.value}: {quoted}"
            message += self._skipped_operators()
        else:
            lacking = f" It lacks {listed(self._lacking)}." if self._lacking else ""
            message = f"{library} refuses to import {name}: {quoted}{lacking}"
        judgement = failed(Reason.MODEL_UNLOADABLE, message, "player", fix=self._fix())
        known = next(loading.refusals(self._package, self.subject.model.traits), None)
        if known and known.name != loading.IMPORT_REFUSED and performance.is_imported:
            return replace(judgement, message=f"{known.message} {message}", cause=known.name, fix=known.fix)
        return replace(judgement, cause=None if performance.is_imported else loading.IMPORT_REFUSED)

    @cached_property
    def _lacking(self) -> list[str]:
        return loading.operators_in(self._package, self.subject.model.traits, taken=False)

    def _skipped_operators(self) -> str:
        return f" {operators.library_of(self._package)} lacks {listed(self._lacking)}." if self._lacking else ""

    def _fix(self) -> str:
        if self._lacking and (first := operators.first_package_with(*self._lacking, after=self._package)):
            return f"The first package that has {listed(self._lacking)} is {first.version}. {self._advice}"
        return self._advice
