"""The arguments that every Unity player understands."""

from compat_harness.config.settings import Settings


def passed_on(settings: Settings) -> tuple[str, ...]:
    """The user's `--env-args`, with the log sent where we can read it unless they send it elsewhere."""
    if "-logfile" in map(str.lower, settings.env_args):
        return settings.env_args
    return ("-logFile", "-", *settings.env_args)


def headless(settings: Settings) -> tuple[str, ...]:
    """What a trainer would add, for a player that is started without one."""
    return () if settings.graphics else ("-nographics", "-batchmode")
