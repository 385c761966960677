"""Decides what is a secret. Text passes through `redacted` before it is stored or shown."""

import os
import re

MASK = "[secret]"
LICENCE_VARIABLES = ("UNITY_LICENSE", "UNITY_SERIAL", "UNITY_EMAIL", "UNITY_PASSWORD")

# A token may stand in place of the user name, so both go. The second form is a password with a raw `/`, `?` or `#`.
_CREDENTIALS = re.compile(r'(?<=://)(?!git@)(?:[^\s/?#"<>]+|[^\s/:"<>\[]+:(?!\d*[/?#])[^\s"<>@]+)(?=@)')
_TOKEN_IN_A_QUERY = re.compile(
    r"""([?&;][\w-]{0,40}(?:token|password|secret|signature|credential|api[_-]?key)=|[?&;]sig=)[^\s&#"'<>\\]+""", re.I
)
# Shorter values, and the bare markup of a licence file, also occur in ordinary text.
_SHORTEST_VALUE = 6
_MARKUP = re.compile(r"(<\?xml[^>]*>|</?\w+>)+")


def redacted(text: str) -> str:
    """Without the credentials of any URL, and without the values of the licence's variables."""
    text = _TOKEN_IN_A_QUERY.sub(rf"\1{MASK}", _CREDENTIALS.sub(MASK, text))
    # Longest first, because one secret may contain another.
    for value in sorted(_secret_values(), key=len, reverse=True):
        text = text.replace(value, MASK)
    return text


def licence_variables() -> dict[str, str]:
    return {name: os.environ[name] for name in os.environ if name.startswith(LICENCE_VARIABLES)}


def _secret_values() -> set[str]:
    values = {line.strip() for value in licence_variables().values() for line in value.splitlines()}
    # A proxy may be named with no scheme, and then it does not look like a URL.
    proxies = (os.environ[name] for name in os.environ if name.lower().endswith("_proxy"))
    values |= {proxy.rpartition("@")[0] for proxy in proxies if "://" not in proxy}
    return {value for value in values if len(value) >= _SHORTEST_VALUE and not _MARKUP.fullmatch(value)}
