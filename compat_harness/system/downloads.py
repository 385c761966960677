"""Fetches a URL. It gives up on an unreachable, silent or very slow server, and retries a temporary failure."""

import io
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from compat_harness.system import process, trust

if TYPE_CHECKING:
    import httpx

CONNECT_SECONDS = 3.5
# A transfer is stopped if it brings too few bytes in a period of this length.
PERIOD_SECONDS = 15.0
BYTES_IN_A_PERIOD = 64 * 1024
# The pause before each retry.
PAUSE_SECONDS = (0.5, 2.0)
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)

# Why each server could not be connected to, by its address. One command asks it only once.
_unreachable: dict[str, "DownloadError"] = {}


class DownloadError(Exception):
    """Its text continues a sentence that names the server, as in `answered 404`."""

    # What mends this failure, where that is known.
    fix: str | None = None


class _Unreachable(DownloadError):
    pass


class _Untrusted(_Unreachable):
    fix = trust.FIX


class _Temporary(DownloadError):
    pass


def fetch(url: str, limit: int) -> bytes:
    """Raises `DownloadError`, also for a body of more than `limit` bytes."""
    server = "/".join(url.split("/")[:3])
    if server not in _unreachable:
        try:
            for pause in PAUSE_SECONDS:
                with suppress(_Temporary):
                    return _Transfer(url, limit).finished()
                process.interrupted.wait(pause)
            return _Transfer(url, limit).finished()
        except _Unreachable as error:
            _unreachable[server] = error
    raise _unreachable[server].with_traceback(None)


def with_credentials_of(source: str, url: str) -> str:
    """A `url` that a page at `source` names. It gets that page's credentials only if the origin is the same."""
    import httpx

    with suppress(httpx.InvalidURL):
        page, link = httpx.URL(source), httpx.URL(url)
        if (page.scheme, page.host, page.port) == (link.scheme, link.host, link.port) and not link.userinfo:
            return str(link.copy_with(userinfo=page.userinfo))
    return url


def _not_connected(error: BaseException) -> _Unreachable:
    import ssl

    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return _Untrusted(f"has a certificate that this machine does not trust ({cause.verify_message or cause})")
        cause = cause.__cause__ or cause.__context__
    return _Unreachable(f"could not be reached ({str(error) or 'no answer'})")


class _Transfer:
    """Runs in a thread, since httpx has no limit for a name lookup, or for headers that come a byte at a time."""

    def __init__(self, url: str, limit: int) -> None:
        self._url = url
        self._limit = limit
        self._body = io.BytesIO()
        self._is_connected = False
        self._error: Exception | None = None

    def finished(self) -> bytes:
        import httpx
        from socksio import SOCKSError

        try:
            # A proxy cannot reach a server on this machine.
            use_proxy = urlsplit(self._url).hostname not in ("localhost", "127.0.0.1", "::1")
            timeout = httpx.Timeout(2 * PERIOD_SECONDS, connect=CONNECT_SECONDS)
            client = httpx.Client(follow_redirects=True, timeout=timeout, trust_env=use_proxy, verify=trust.context())
            with client, self._body:
                self._watch(threading.Thread(target=self._receive, args=(client,), daemon=True))
                return self._body.getvalue()
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, SOCKSError) as error:
            raise _not_connected(error) from error
        except (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError) as error:
            raise _Temporary(f"broke off ({str(error) or 'no answer'})") from error
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            raise DownloadError(f"could not be reached ({error})") from error

    def _watch(self, receiver: threading.Thread) -> None:
        began = period_began = time.monotonic()
        size_before = 0
        receiver.start()
        while receiver.is_alive():
            process.stop_if_interrupted()
            now, size = time.monotonic(), self._body.tell()
            if not self._is_connected and now - began > CONNECT_SECONDS:
                raise _Unreachable("could not be reached (no answer)")
            if size - size_before >= BYTES_IN_A_PERIOD:
                period_began, size_before = now, size
            elif now - period_began > PERIOD_SECONDS:
                raise _Temporary(f"is too slow: it sent {size - size_before:,} bytes in {PERIOD_SECONDS:g} s")
            receiver.join(0.05)
        if self._error:
            raise self._error

    def _receive(self, client: "httpx.Client") -> None:
        try:
            with client.stream("GET", self._url, extensions={"trace": self._note}) as response:
                path = response.url.path
                if not response.is_success:
                    failure = _Temporary if response.status_code in _PASSING_STATUSES else DownloadError
                    raise failure(f"answered {response.status_code} {response.reason_phrase} for {path}")
                for piece in response.iter_bytes():
                    self._body.write(piece)
                    if self._body.tell() > self._limit:
                        raise DownloadError(f"sent more than the limit, {self._limit >> 20} MiB, for {path}")
        except Exception as error:
            self._error = error

    def _note(self, event: str, details: dict[str, Any]) -> None:
        # CONNECT goes only as far as a proxy.
        if event.endswith("send_request_headers.started") and details["request"].method != b"CONNECT":
            self._is_connected = True
