"""Marks for tests that need what only some systems have."""

import os
import shutil

import pytest

ON_WINDOWS = os.name == "nt"
UNDER_WINE = ON_WINDOWS and "WINEPREFIX" in os.environ
HAS_GIT = bool(shutil.which("git"))

needs_git = pytest.mark.skipif(not HAS_GIT, reason="needs git")
needs_windows = pytest.mark.skipif(not ON_WINDOWS, reason="needs Windows or Wine")
needs_unix = pytest.mark.skipif(ON_WINDOWS, reason="needs sh, signals or another part of Unix")
needs_certificate_store = pytest.mark.skipif(
    UNDER_WINE, reason="Wine's store takes no extra root, and no address for a name"
)
needs_socket_owners = pytest.mark.skipif(UNDER_WINE, reason="Wine does not say which process has a socket")
needs_links = pytest.mark.skipif(ON_WINDOWS, reason="Wine makes no symbolic links, and Windows only with a privilege")


def skip_without_git() -> None:
    """For helpers, which no mark can reach."""
    if not HAS_GIT:
        pytest.skip("needs git")
