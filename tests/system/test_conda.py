import io
import json
import tarfile

from compat_harness.system import conda
from tests.support import network
from tests.support.holdings import snapshot


def test_a_package_comes_from_the_mirror_that_the_variable_names(tmp_path, monkeypatch):
    record = {"name": "toy", "version": "1.0", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}
    paths = {"paths_version": 1, "paths": [{"_path": "toy.txt", "path_type": "hardlink"}]}
    folder = tmp_path / "mirror/noarch"
    folder.mkdir(parents=True)
    with tarfile.open(folder / "toy-1.0-0.tar.bz2", "w:bz2") as archive:
        for name, content in {"info/index.json": record, "info/paths.json": paths, "toy.txt": 7}.items():
            member = tarfile.TarInfo(name)
            member.size = len(json.dumps(content))
            archive.addfile(member, io.BytesIO(json.dumps(content).encode()))
    (folder / "repodata.json").write_text(json.dumps({"packages": {"toy-1.0-0.tar.bz2": record}}))
    monkeypatch.setenv(conda.VARIABLE, folder.parent.as_uri())
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))

    assert conda.install("toy 1.*", tmp_path / "prefix", tmp_path / "log"), (tmp_path / "log").read_text()
    assert (tmp_path / "prefix/toy.txt").read_text() == "7"
    assert not conda.install("python", tmp_path / "other", tmp_path / "log")

    with network.serving(folder.parent, needs_password=True) as server:
        monkeypatch.setenv(conda.VARIABLE, network.with_password(server.url))
        assert conda.install("toy 1.*", tmp_path / "private", tmp_path / "log"), (tmp_path / "log").read_text()
    assert not [file for file, content in snapshot(tmp_path).items() if b"hunter2" in content]
