"""The arguments that every Unity player understands."""

from compat_harness.settings import Settings

_STANDARD_OUTPUT = "-"


def passed_on(settings: Settings) -> tuple[str, ...]:
    """The user's `--env-args`, with the log always sent where we can read it."""
    return ("-logFile", _STANDARD_OUTPUT, *_apart(settings.env_args)[0])


def log_file(settings: Settings) -> str | None:
    """The file in which the user's `--env-args` ask for the log."""
    named = _apart(settings.env_args)[1]
    return named[0] if named and named[0] != _STANDARD_OUTPUT and not named[0].startswith("/dev/") else None


def headless(settings: Settings) -> tuple[str, ...]:
    """What a trainer would add, for a player that is started without one."""
    return () if settings.graphics else ("-nographics", "-batchmode")


def _apart(words: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The words that are not about the log, and the value of each `-logFile`. That flag may also stand alone."""
    others, named = [], []
    for before, word in zip(("", *words), words, strict=False):
        if before.lower() == "-logfile" and (word == _STANDARD_OUTPUT or not word.startswith("-")):
            named.append(word)
        elif word.lower() not in ("-logfile", "-nolog"):
            others.append(word)
    return others, named
