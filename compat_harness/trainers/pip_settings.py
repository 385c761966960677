"""Where pip would get packages on this machine, and how. pip itself reads its files and variables."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from compat_harness.errors import SetupError
from compat_harness.system import process
from compat_harness.system.once import Once
from compat_harness.system.secrets import redacted

_SCRIPT = Path(__file__).with_name("launched") / "pip_options.py"
# With the folder that we are in, these decide what pip reads.
_VARIABLES = ("PIP_", "XDG_CONFIG", "HOME", "USERPROFILE", "APPDATA")


@dataclass(frozen=True)
class PipSettings:
    """Every place is a URL, so that it means the same from any folder."""

    index: str | None
    extra_indexes: list[str]
    no_index: bool
    find_links: list[str]
    proxy: str | None
    certificates: list[str]
    client_certificate: str | None
    trusted_hosts: list[str]
    uses_keyring: bool

    @property
    def further_sources(self) -> list[str]:
        return self.extra_indexes + self.find_links


_read: Once[PipSettings] = Once()


def read() -> PipSettings:
    """It takes half a second, so it is asked for only when something is to be installed, and only once."""
    variables = sorted(item for item in os.environ.items() if item[0].startswith(_VARIABLES))
    return _read.get((Path.cwd(), *variables), _ask_pip)


def _ask_pip() -> PipSettings:
    done = subprocess.run(
        [sys.executable, "-E", _SCRIPT],
        env=process.clean_environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        said = " ".join((done.stdout + done.stderr).split())
        raise SetupError(
            redacted(f"pip cannot read its settings, which name the package index: {said}"),
            fix="Mend that file or PIP_ variable. `pip config debug` lists them.",
        )
    options = json.loads(done.stdout)
    proxy, client_certificate = options["proxy"], options["client_cert"]
    return PipSettings(
        index=None if options["index_url"] == options["default_index"] else _url(options["index_url"]),
        extra_indexes=_present(options["extra_index_urls"]),
        no_index=bool(options["no_index"]),
        find_links=_present(options["find_links"]),
        proxy=(proxy if "://" in proxy else f"http://{proxy}") if proxy else None,
        certificates=[options["cert"]] if options["cert"] else [],
        client_certificate=client_certificate and str(Path(client_certificate).absolute()),
        trusted_hosts=options["trusted_hosts"],
        uses_keyring=options["keyring_provider"] == "subprocess",
    )


def _url(place: str) -> str:
    if "://" in place or place.startswith("file:"):
        return place
    return Path(os.path.expanduser(place)).absolute().as_uri()  # noqa: PTH111 (pathlib raises for an unknown user)


def _present(places: list[str]) -> list[str]:
    """pip passes over a folder that is not there."""
    from urllib.request import url2pathname

    urls = map(_url, places)
    return [url for url in urls if not url.startswith("file:") or Path(url2pathname(urlsplit(url).path)).exists()]
