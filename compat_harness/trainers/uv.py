"""Runs uv, with its downloads kept in our cache, and with pip's settings, which uv does not read."""

import os
import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from compat_harness.system import cache, logs, process, trust
from compat_harness.system.secrets import MASK, redacted
from compat_harness.system.text import listed
from compat_harness.trainers import pip_settings
from compat_harness.trainers.pip_settings import PipSettings

# These would change which versions are installed.
_IGNORED = ("UV_EXCLUDE_NEWER", "UV_CONSTRAINT", "UV_OVERRIDE", "UV_BUILD_CONSTRAINT", "UV_RESOLUTION")
_INDEX_VARIABLES = ("UV_DEFAULT_INDEX", "UV_INDEX_URL")
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")
_NOT_FETCHED = re.compile(r"Failed to (?:fetch|read `--find-links` URL): (\S+)")
# Finding uv reads sysconfig, whose first use is not safe from two threads.
_FINDING = threading.Lock()
# pip's further sources that did not answer. One command asks each only once.
_away: set[str] = set()


@dataclass(frozen=True)
class Done:
    # For the result, if the files may be others than the index has.
    notes: tuple[str, ...] = ()


def pip(
    arguments: Sequence[str | Path], *, log: Path, every_source: bool = False, index: str | None = None
) -> Done | None:
    """pip's extra indexes and links may hold other builds of a version, and have no dates.

    So they are asked only if the index alone will not do, unless `every_source` asks all at once, as pip does.
    `index` is asked before the user's.
    """
    command, added = ["pip", *arguments], {"UV_INDEX": index} if index else {}
    settings = pip_settings.read()
    index_alone = replace(settings, extra_indexes=[], find_links=[])
    if every_source or _environment(settings) == _environment(index_alone):
        return Done() if _download(command, log, settings, added) else None
    if not _has_no_index(settings) and _download(command, log, index_alone, added):
        return Done()
    if not _download(command, log, settings, added):
        return None
    sources = listed([redacted(url) for url in settings.further_sources if url not in _away])
    return Done((f"The package index alone would not do, so files may come from pip's other sources: {sources}.",))


def build(arguments: Sequence[str | Path], *, log: Path) -> bool:
    return _download(["build", *arguments], log, pip_settings.read(), {})


def forget(distributions: Sequence[str], *, log: Path) -> None:
    """Drop these from uv's downloads, so that the next install fetches them anew."""
    _run(["cache", "clean", *distributions], log, process.clean_environment())


def _has_no_index(settings: PipSettings) -> bool:
    return settings.no_index and not any(map(os.environ.get, _INDEX_VARIABLES))


def _download(arguments: Sequence[str | Path], log: Path, settings: PipSettings, added: dict[str, str]) -> bool:
    """pip goes on without an extra index or a page of links that does not answer. uv stops, so it is run again."""
    settings = replace(
        settings,
        extra_indexes=[url for url in settings.extra_indexes if url not in _away],
        find_links=[url for url in settings.find_links if url not in _away],
    )
    flags = ["--no-index"] if _has_no_index(settings) else []
    earlier_lines = sum(1 for _ in logs.lines(log))
    with trust.variables(*settings.certificates) as trusted:
        if _run([*arguments, *flags], log, _environment(settings) | trusted | added):
            return True
    failed = [_bare(url) for line in islice(logs.lines(log), earlier_lines, None) for url in _NOT_FETCHED.findall(line)]
    silent = [
        source for source in settings.further_sources if any(_is_a_listing_of(_bare(source), url) for url in failed)
    ]
    _away.update(silent)
    return bool(silent) and _download(arguments, log, settings, added)


def _bare(url: str) -> str:
    """Without credentials, which uv masks in a way of its own."""
    return redacted(url).replace(f"{MASK}@", "").rstrip("/")


def _is_a_listing_of(source: str, url: str) -> bool:
    return source in (url, url.rpartition("/")[0])


def _environment(settings: PipSettings) -> dict[str, str]:
    """A variable of uv's own outranks the setting of pip's that it stands for."""
    variables = {name: value for name, value in process.clean_environment().items() if name not in _IGNORED}
    defaults = {
        _INDEX_VARIABLES: settings.index,
        ("UV_EXTRA_INDEX_URL", "UV_INDEX"): " ".join(settings.extra_indexes),
        # pip weighs every index together; by default uv stops at the first that knows a name.
        ("UV_INDEX_STRATEGY",): "unsafe-best-match" if settings.extra_indexes else None,
        ("UV_FIND_LINKS",): ",".join(settings.find_links),
        ("UV_INSECURE_HOST",): " ".join(settings.trusted_hosts),
        ("UV_KEYRING_PROVIDER",): "subprocess" if settings.uses_keyring else None,
        ("SSL_CLIENT_CERT",): settings.client_certificate,
        ("UV_TLS_CA_STORE", "UV_SYSTEM_CERTS", "UV_NATIVE_TLS"): "system,bundled",
    }
    for names, value in defaults.items():
        if value and not any(map(variables.get, names)):
            variables[names[0]] = value
    if settings.proxy:
        variables = {name: value for name, value in variables.items() if name.lower() not in _PROXY_VARIABLES}
        variables["ALL_PROXY"] = settings.proxy
    return variables


def _run(arguments: Sequence[str | Path], log: Path, variables: dict[str, str]) -> bool:
    """In the log's folder, so that no project's settings apply."""
    from uv import find_uv_bin

    with _FINDING:
        program = find_uv_bin()
    downloads = cache.Entry("downloads", "uv")
    with downloads.use(dict):
        fixed = {"UV_NO_PROGRESS": "1", "NO_COLOR": "1", "UV_PYTHON_DOWNLOADS": "never"}
        variables = {"UV_CACHE_DIR": str(downloads.path / "store")} | variables | fixed
        return process.run_installer([program, *arguments], log=log, cwd=log.parent, env=variables)
