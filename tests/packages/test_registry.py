"""Published packages: the download, its digest, and unpacking."""

import io
import tarfile

import pytest

from compat_harness.errors import SetupError, UsageError
from compat_harness.packages import archives
from compat_harness.packages import lookup as packages
from compat_harness.packages.registry import VARIABLE
from compat_harness.source import manifests, places
from compat_harness.system import cache
from compat_harness.system.progress import Progress
from tests.support import registry
from tests.support.holdings import ACADEMY, package_files
from tests.support.repository import write


@pytest.fixture
def server(monkeypatch):
    with registry.serving({"2.0.1": package_files("2.0.1")}) as running:
        monkeypatch.setenv(VARIABLE, running.url)
        yield running


def download(version="2.0.1"):
    return packages.published(version, None, Progress())


def test_a_package_is_downloaded_once_and_kept_while_it_is_read(server):
    assert packages.on_this_machine("2.0.1", None) is None
    assert server.requests == []
    tree = download()

    assert packages.on_this_machine("v2.0.1", None).read(ACADEMY) == tree.read(ACADEMY)
    assert len(server.requests) == 2
    assert not cache.entries("packages")[0].remove()
    del tree
    assert cache.entries("packages")[0].remove()


def test_a_download_that_has_lost_a_file_is_made_again(server):
    (download().root / "Runtime/Academy.cs").unlink()
    assert download().read(ACADEMY)


def test_a_copy_that_unity_downloaded_needs_no_registry(server, tmp_path):
    write(tmp_path / f"home/packages/packages.unity.com/{places.PACKAGE}@2.1.0-exp.1", package_files("2.1.0-exp.1"))
    assert manifests.version_of(download("release_18")) == "2.1.0-exp.1"
    assert server.requests == []


@pytest.mark.parametrize(
    ("digests", "sound"),
    [
        ({"integrity": ""}, True),
        ({"integrity": "sha512-AAAA"}, False),
        ({"integrity": "", "shasum": "0" * 40}, False),
        ({"integrity": "", "shasum": ""}, False),
    ],
)
def test_the_published_digest_is_checked(server, digests, sound):
    server.versions["2.0.1"]["dist"] |= digests
    if sound:
        assert download().read(ACADEMY)
        return
    with pytest.raises(SetupError, match="does not match a digest"):
        download()
    assert cache.entries("packages") == []


@pytest.mark.parametrize(
    ("listing", "message"),
    [(b"<html>", "did not answer as an npm"), (b'{"versions": {"2.0.1": 1}}', "did not answer"), (None, "404")],
)
def test_a_server_that_is_no_registry(server, listing, message):
    server.pages[f"/{places.PACKAGE}"] = listing
    with pytest.raises(SetupError, match=message):
        download()


def test_a_version_that_the_registry_lacks(server):
    with pytest.raises(SetupError, match=r"has no package 3\.0\.0"):
        download("3.0.0")
    with pytest.raises(UsageError, match=r"no package 2\.0\.9"):
        download("2.0.9")


def test_a_registry_that_is_away_is_named_without_its_password(monkeypatch):
    with registry.serving() as stopped:
        monkeypatch.setenv(VARIABLE, stopped.url.replace("//", "//me:secret@"))
    with pytest.raises(SetupError, match=r"//\[secret\]@127.0.0.1:\d+ could not be reached"):
        download()


@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_BYTES", "MAX_UNPACKED_BYTES", "MAX_ENTRIES"])
def test_each_limit_stops_a_download(server, monkeypatch, limit):
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(SetupError, match="the limit"):
        download()


@pytest.mark.parametrize(
    ("name", "kind"),
    [("package/../../out", tarfile.REGTYPE), ("package/..\\out", tarfile.REGTYPE), ("package/link", tarfile.SYMTYPE)],
)
def test_an_archive_writes_nothing_outside_its_folder(tmp_path, name, kind):
    with tarfile.open(tmp_path / "bad.tgz", "w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.type = kind
        archive.addfile(member, io.BytesIO())
    with pytest.raises(SetupError, match=r"outside its folder|holds a link"):
        packages.at_path(tmp_path / "bad.tgz")
    assert list((cache.root() / "packages").iterdir()) == []


@pytest.mark.parametrize("kept", [0, 10, 0.5])
def test_an_archive_that_is_cut_short(tmp_path, kept):
    whole = registry.tgz(package_files("2.0.1") | {"Runtime/Long.cs": str(list(range(5000)))})
    write(tmp_path, {"cut.tgz": whole[: int(len(whole) * kept) if kept < 1 else kept]})
    with pytest.raises(SetupError, match="cut short"):
        packages.at_path(tmp_path / "cut.tgz")
