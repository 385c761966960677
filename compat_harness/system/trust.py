"""The certificates that downloads trust: the system's, Mozilla's, and any that the user's variables name."""

import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import ssl

FIX = (
    "If your company signs the server's certificate, add its root certificate to the system's, "
    "or name that file in SSL_CERT_FILE. If the certificate has expired, check this machine's clock."
)
_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")
_PEM = re.compile(r"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
# The words of rustls, which uv uses, and of git with OpenSSL, GnuTLS, Schannel or Secure Transport.
_REFUSAL = re.compile(
    r"invalid peer certificate|SSL certificate |certificate verification failed|certificate subject name|"
    r"SEC_E_UNTRUSTED_ROOT|CERT_TRUST_"
)


def is_refused_in(lines: Iterable[str]) -> bool:
    """Whether another program says in this output that it does not trust a server's certificate."""
    return any(map(_REFUSAL.search, lines))


def context() -> "ssl.SSLContext":
    """For our own connections."""
    import ssl

    import truststore

    trusting = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    for certificate in _certificates_at(*_places()):
        with suppress(ssl.SSLError):
            trusting.load_verify_locations(cadata=certificate)
    return trusting


@contextmanager
def bundle(*further: str) -> Iterator[str]:
    """The path of one file with all of them, for a program that takes such a file in place of the system's."""
    certificates = _with_the_systems(*_places(), *further)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "certificates.pem")
        file.write_text("\n".join(dict.fromkeys(certificates)) + "\n", encoding="utf-8")
        yield str(file)


@contextmanager
def variables(*further: str) -> Iterator[dict[str, str]]:
    """For uv and conda. They ask the system themselves, but no longer once any certificate is named."""
    if not _named() and not further:
        yield {}
        return
    with bundle(*further) as file:
        yield {"SSL_CERT_FILE": file}


@cache
def _with_the_systems(*places: str) -> list[str]:
    import ssl

    system = map(ssl.DER_cert_to_PEM_cert, ssl.create_default_context().get_ca_certs(binary_form=True))
    return [*map(str.strip, system), *_certificates_at(*places)]


def _places() -> list[str]:
    """OpenSSL's own are listed, because it drops them once a variable names another."""
    import ssl

    import certifi

    system = ssl.get_default_verify_paths()
    # On Windows they are paths of the machine that built Python, which any user could make.
    usual = [] if os.name == "nt" else [system.openssl_cafile, system.openssl_capath]
    return [*usual, certifi.where(), *_named()]


def _named() -> list[str]:
    places = (place for name in _VARIABLES for place in os.environ.get(name, "").split(os.pathsep))
    return list(dict.fromkeys(filter(None, places)))


@cache
def _certificates_at(*places: str) -> list[str]:
    """A place that cannot be read adds none. If one of its certificates is needed, the download says so."""
    found: list[str] = []
    for place in map(Path, places):
        for file in place.glob("*") if place.is_dir() else [place]:
            with suppress(OSError):
                found += _PEM.findall(file.read_text(encoding="ascii", errors="ignore"))
    return list(dict.fromkeys(found))
