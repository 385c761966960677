"""Reads `csc.rsp`, the options that a project or an assembly adds to Unity's own."""

import re
from dataclasses import dataclass, field

from compat_harness.errors import SetupError
from compat_harness.source.trees import Tree

NAME = "csc.rsp"

# The warnings that Unity's compiler and ours give alike. Others depend on the libraries, or on the compiler's age.
_SHARED_WARNINGS = {
    "CS1030": 1,  # #warning
    "CS4014": 1,  # A task that is not awaited
    "CS0108": 2,  # A member that hides another
    "CS0114": 2,
    "CS0162": 2,  # Unreachable code
    "CS0164": 2,  # An unused label
    "CS0105": 3,  # A repeated using
    "CS0168": 3,  # An unused variable
    "CS0219": 3,
    "CS0642": 3,  # An empty statement
    "CS0665": 3,  # An assignment for a comparison
    "CS1717": 3,  # A variable assigned to, or compared with, itself
    "CS1718": 3,
    "CS8321": 3,  # An unused local function
}
_WITHOUT_EFFECT = ("debug", "deterministic", "doc", "fullpaths", "nologo", "nullable", "o", "optimize", "utf8output")
_WORD = re.compile(r'(?:[^\s"]|"[^"]*")+')
_OPTION = re.compile(r"[-/]([a-z0-9]+)([+-]?)(?::(.*))?", re.IGNORECASE)


@dataclass
class Options:
    defines: list[str] = field(default_factory=list)
    language: str | None = None
    allow_unsafe: bool = False
    check_overflow: bool = False
    _warning_level: int = 4
    _all_are_errors: bool = False
    _is_error: dict[str, bool] = field(default_factory=dict)
    _silenced: set[str] = field(default_factory=set)

    @property
    def fatal_warnings(self) -> tuple[str, ...]:
        given = (code for code, level in _SHARED_WARNINGS.items() if level <= self._warning_level)
        fatal = (code for code in given if self._is_error.get(code, self._all_are_errors))
        return tuple(code for code in fatal if code not in self._silenced)

    def take(self, word: str) -> bool:
        """False for an option whose effect is unknown."""
        option = _OPTION.fullmatch(word)
        if option is None:
            return False
        name, is_on, value = option[1].lower(), option[2] != "-", option[3] or ""
        items = re.findall(r"[^,;\s]+", value)
        codes = [f"CS{item:0>4}" if item.isdigit() else item for item in items]
        match name:
            case "define" | "d":
                self.defines += items
            case "langversion" if re.fullmatch(r"\d+(\.\d)?|latest|latestmajor|default|preview", value.lower()):
                self.language = value.lower()
            case "unsafe":
                self.allow_unsafe = is_on
            case "checked":
                self.check_overflow = is_on
            case "warn" | "w" if value.isdigit():
                self._warning_level = int(value)
            case "nowarn":
                self._silenced.update(codes)
            case "warnaserror" if codes:
                self._is_error |= dict.fromkeys(codes, is_on)
            case "warnaserror":
                self._all_are_errors, self._is_error = is_on, {}
            case "reference" | "r":
                # Every assembly has all of .NET here.
                return all(re.fullmatch(r"System(\.\w+)*\.dll", item) for item in items)
            case _:
                return name in _WITHOUT_EFFECT
        return True


def read(tree: Tree, path: str) -> Options:
    """No options, if there is no such file."""
    options = Options()
    for line in (tree.text(path) or "").splitlines():
        for word in _WORD.findall(line):
            if word.startswith("#"):
                break
            if not options.take(word.replace('"', "")):
                raise SetupError(
                    f"{path} gives the compiler {word}, which the dotnet player cannot follow.",
                    fix="Use --player=unity.",
                )
    return options
