"""Every kind of download, from behind a company's certificate, password and proxy."""

import hashlib
import json
import os
import platform
import shutil
import ssl
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from uv import find_uv_bin

from compat_harness.compatibility import catalog
from compat_harness.errors import SetupError
from compat_harness.formats.logs import diagnosis
from compat_harness.packages import registry
from compat_harness.source import places
from compat_harness.source.remote import RemoteRepository
from compat_harness.system import conda, downloads, trust
from compat_harness.system.progress import Progress
from compat_harness.trainers import environments, installed, pip_settings, recipe, trainer, uv
from tests.support import network, wheels
from tests.support.holdings import package_files, snapshot
from tests.support.network import BEHIND_THE_PROXY, with_password
from tests.support.registry import tgz
from tests.support.repository import git, write
from tests.support.systems import needs_certificate_store

# The suite keeps this port, and never listens on it.
AWAY = os.environ[registry.VARIABLE]


@pytest.fixture(autouse=True)
def _plain_machine(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("PIP_", "UV_")) or name.lower().endswith("_proxy") or name in network.TRUST_VARIABLES:
            monkeypatch.delenv(name)
    own = {"PIP_CONFIG_FILE": os.devnull, "UV_NO_CONFIG": "1", "UV_HTTP_RETRIES": "0"}
    for name, value in (own | {"COMPAT_HARNESS_CACHE": str(tmp_path / "cache")}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(downloads, "_unreachable", {})


@pytest.fixture
def company(tmp_path):
    return network.Authority(tmp_path / "company.pem")


@pytest.fixture
def site(tmp_path):
    """A folder to serve, whose `simple` is a package index."""
    wheels.make(tmp_path / "site/simple/helper", "helper", "1", {})
    return tmp_path / "site"


@pytest.fixture
def configure(tmp_path, monkeypatch):
    def written(text):
        (tmp_path / "pip.conf").write_text(text)
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
        # pip reads the machine's own files too, and this outranks what those may say.
        for name in ("EXTRA_INDEX_URL", "FIND_LINKS"):
            if name.lower().replace("_", "-") not in text:
                monkeypatch.setenv(f"PIP_{name}", " ")

    return written


@pytest.fixture
def install(tmp_path):
    """Gives the names of what was installed, or the diagnosis of the failure."""

    def run(*names, **options):
        log, target = tmp_path / "work/install.log", tmp_path / "work/target"
        if uv.pip(["install", "--target", target, "--python", sys.executable, *names], log=log, **options):
            return sorted(folder.stem for folder in target.glob("*.dist-info"))
        found = diagnosis.in_logs({"install": log})
        return found and found.cause

    yield run
    assert not holding_the_password(tmp_path / "work", tmp_path / "cache")


def holding_the_password(*folders):
    return [file for folder in folders for file, content in snapshot(folder).items() if b"hunter2" in content]


def publish(site, tarball):
    archive = tgz(package_files("2.0.1"))
    dist = {"tarball": tarball, "shasum": hashlib.sha1(archive).hexdigest()}
    write(site, {"p.tgz": archive, places.PACKAGE: json.dumps({"versions": {"2.0.1": {"dist": dist}}})})


def download(monkeypatch, address):
    monkeypatch.setenv(registry.VARIABLE, address)
    return registry.package("2.0.1", Progress()).paths(places.PACKAGE)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE"])
@needs_certificate_store
def test_a_private_registry_gives_its_listing_and_its_archive(site, company, monkeypatch, tmp_path, variable):
    monkeypatch.setenv(variable, str(tmp_path) if variable.endswith("DIR") else company.file)
    with network.serving(site, company, needs_password=True) as server:
        publish(site, f"{server.url}/p.tgz")
        assert download(monkeypatch, with_password(server.url))
    assert not holding_the_password(tmp_path / "cache")


@pytest.mark.parametrize("by_redirect", [False, True])
def test_a_registrys_password_goes_to_no_other_server(site, monkeypatch, by_redirect):
    with network.serving(site, needs_password=True) as server, network.serving(site) as other:
        server.redirects["/p.tgz"] = f"{other.url}/p.tgz"
        publish(site, f"{(server if by_redirect else other).url}/p.tgz")
        assert download(monkeypatch, with_password(server.url))
    assert other.passwords == []


@pytest.mark.parametrize(
    ("link", "has_password"),
    [("https://HOST.invalid:443/a", True), ("http://host.invalid/a", False), ("https://a.host.invalid/a", False)],
)
def test_an_origin_is_a_scheme_a_host_and_a_port(link, has_password):
    assert ("hunter2" in downloads.with_credentials_of("https://me:hunter2@host.invalid/npm", link)) == has_password


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps its certificates in no file")
def test_a_named_certificate_adds_to_the_systems(site, company, install, monkeypatch, tmp_path):
    paths = ssl.get_default_verify_paths()._replace(openssl_cafile=company.file)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    monkeypatch.setenv("SSL_CERT_FILE", network.Authority(tmp_path / "second.pem").file)
    with network.serving(site, company) as server:
        publish(site, f"{server.url}/p.tgz")
        assert download(monkeypatch, server.url)
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        assert install("helper") == ["helper-1"]


def test_a_registrys_certificate_is_named_as_the_cause(site, company, monkeypatch):
    with network.serving(site, company) as server, pytest.raises(SetupError, match="has a certificate that") as raised:
        download(monkeypatch, server.url)
    assert raised.value.fix == trust.FIX


@pytest.mark.parametrize("scheme", ["http", "socks5"])
@needs_certificate_store
def test_a_registry_behind_a_proxy(site, company, monkeypatch, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", company.file)
    with network.serving(site, company) as server, network.proxy(scheme, server) as proxy:
        address = server.url.replace("127.0.0.1", BEHIND_THE_PROXY)
        publish(site, f"{address}/p.tgz")
        monkeypatch.setenv("ALL_PROXY", proxy.replace("hunter2", "wrong"))
        with pytest.raises(SetupError, match="could not be reached"):
            download(monkeypatch, address)
        downloads._unreachable.clear()
        monkeypatch.setenv("ALL_PROXY", proxy)
        assert download(monkeypatch, address)


def test_git_names_a_certificate_and_trusts_what_the_other_downloads_do(tmp_path, company, monkeypatch):
    repo = tmp_path / "repo"
    git(tmp_path, "init", "--quiet", "repo")
    git(repo, "commit", "--quiet", "--allow-empty", "--message=First")
    git(repo, "tag", "release_15")
    git(repo, "update-server-info")
    with network.serving(repo, company) as server:
        with pytest.raises(SetupError, match="certificate") as raised:
            RemoteRepository(f"{server.url}/.git", Progress()).tags()
        assert raised.value.fix == trust.FIX
        monkeypatch.setenv("SSL_CERT_FILE", company.file)
        assert "release_15" in RemoteRepository(f"{server.url}/.git", Progress()).tags()


@pytest.mark.every_trainer
@pytest.mark.parametrize(
    ("scheme", "is_trusted", "cause"),
    [("http", True, None), ("http", False, "certificate-untrusted"), ("socks5", True, "socks-unsupported")],
)
def test_a_conda_mirror_behind_a_proxy(site, company, monkeypatch, tmp_path, scheme, is_trusted, cause):
    write(site, {"noarch/repodata.json": "{}"})
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", company.file if is_trusted else "")
    with network.serving(site, company, needs_password=True) as server, network.proxy(scheme, server) as proxy:
        monkeypatch.setenv(conda.VARIABLE, with_password(server.url.replace("127.0.0.1", BEHIND_THE_PROXY)))
        monkeypatch.setenv("HTTPS_PROXY", proxy)
        conda.install("toy", tmp_path / "prefix", log := tmp_path / "work/log")
    found = diagnosis.in_logs({"install": log})
    assert (found and found.cause, "No candidates were found" in log.read_text()) == (cause, cause is None)
    assert not holding_the_password(tmp_path / "work", tmp_path / "cache")


def test_a_conda_mirror_that_is_away_is_not_taken_for_the_package_index(monkeypatch, tmp_path):
    monkeypatch.setenv(conda.VARIABLE, AWAY)
    assert not conda.install("toy", tmp_path / "prefix", tmp_path / "log")
    assert diagnosis.in_logs({"install": tmp_path / "log"}).cause == "channel-unreachable"


def test_pips_variables_outrank_its_install_section_and_that_its_global_one(configure, monkeypatch, tmp_path):
    (tmp_path / "wheels").mkdir()
    configure(
        "[global]\nindex-url = https://global.invalid\nproxy = global.invalid:1\nquiet = 1\n"
        "find-links =\n  wheels\n  absent\ntrusted-host = a.invalid b.invalid:8\nno-index = yes\n"
        "[install]\nindex_url = https://install.invalid\nproxy = install.invalid:1\n"
        "[download]\nindex-url = https://download.invalid\n"
    )
    monkeypatch.setenv("PIP_PROXY", "me:hunter2@variable.invalid:1")
    monkeypatch.setenv("PIP_NO_INDEX", "off")
    monkeypatch.chdir(tmp_path)
    read = pip_settings.read()
    assert (read.index, read.proxy) == ("https://install.invalid", "http://me:hunter2@variable.invalid:1")
    assert (read.find_links, read.no_index) == ([(tmp_path / "wheels").as_uri()], False)
    assert read.trusted_hosts == ["a.invalid", "b.invalid:8"]


def test_settings_that_pip_cannot_read_are_named_without_their_password(configure):
    configure("index-url = https://me:hunter2@host.invalid\n")
    with pytest.raises(SetupError, match=r"pip\.conf") as raised:
        pip_settings.read()
    assert "hunter2" not in raised.value.message


@pytest.mark.parametrize("scheme", ["http", pytest.param("socks5", marks=pytest.mark.every_trainer)])
def test_an_index_with_pips_certificate_password_and_proxy(site, company, configure, install, monkeypatch, scheme):
    monkeypatch.setenv("https_proxy", AWAY)
    with network.serving(site, company, needs_password=True) as server, network.proxy(scheme, server) as proxy:
        index = with_password(server.url.replace("127.0.0.1", BEHIND_THE_PROXY))
        configure(f"[global]\nindex-url = {index}/simple\ncert = {company.file}\nproxy = {proxy}\n")
        monkeypatch.delenv("PIP_CERT", raising=False)
        assert install("helper") == ["helper-1"]


@needs_certificate_store
def test_an_indexs_certificate_is_named_as_the_cause_unless_pip_trusts_the_host(site, company, install, monkeypatch):
    with network.serving(site, company) as server:
        monkeypatch.setenv("UV_DEFAULT_INDEX", f"{server.url}/simple")
        assert install("helper") == "certificate-untrusted"
        monkeypatch.setenv("PIP_TRUSTED_HOST", "127.0.0.1")
        assert install("helper") == ["helper-1"]


@pytest.mark.every_trainer
def test_pips_certificate_adds_to_the_others_and_every_index_counts(site, company, install, monkeypatch, tmp_path):
    second = network.Authority(tmp_path / "second.pem")
    wheels.make(site / "simple/tool", "tool", "2", {})
    wheels.make(site / "extra/tool", "tool", "1", {})
    wheels.make(site / "extra/helper", "helper", "2", {})
    with network.serving(site, company) as server, network.serving(site, second) as extra:
        monkeypatch.setenv("SSL_CERT_FILE", company.file)
        monkeypatch.setenv("PIP_CERT", second.file)
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"{extra.url}/extra")
        assert install("helper", "tool", every_source=True) == ["helper-2", "tool-2"]


@pytest.mark.every_trainer
def test_an_extra_source_that_is_away_is_passed_over_as_pip_does(site, install, monkeypatch):
    with network.serving(site) as server:
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"{with_password(AWAY)}/simple/")
        monkeypatch.setenv("PIP_FIND_LINKS", f"{AWAY}/links.html {site.as_uri()}/absent")
        assert install("helper", every_source=True) == ["helper-1"]


@needs_certificate_store
def test_without_an_index_only_the_links_count(site, install, monkeypatch):
    wheels.make(site / "my,links", "helper", "0.5", {})
    monkeypatch.chdir(site)
    with network.serving(site) as server:
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.setenv("PIP_FIND_LINKS", "my,links")
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        assert install("helper") == ["helper-0.5"]


@pytest.mark.parametrize(("index_has_it", "expected"), [(True, "2.4"), (False, "2.4+other")])
@needs_certificate_store
def test_a_pinned_set_leaves_the_index_only_if_it_must_and_says_so(site, monkeypatch, tmp_path, index_has_it, expected):
    wheels.make(site / "simple/mlagents", "mlagents", wheels.TOY, {}, requires=["torch"])
    wheels.make(site / "simple/torch", "torch", "2.4" if index_has_it else "2.3", {})
    wheels.make(site / "links", "torch", "2.4+other", {})
    write(tmp_path, {f"{wheels.TOY}.txt": "torch==2.4\n", "build.txt": ""})
    monkeypatch.setattr(recipe, "PINS", tmp_path)
    row = replace(catalog.find_trainer(wheels.TOY), python=f"=={platform.python_version()}")
    pinned = recipe.Recipe(trainer.published(row), machine=recipe.PINNED_MACHINE)
    with network.serving(site) as server:
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.setenv("PIP_FIND_LINKS", with_password(f"{server.url}/links/"))
        with environments.use(pinned, Progress()) as environment:
            assert environment.installed["torch"] == expected
            assert ["/links/" in note for note in environment.notes] == ([] if index_has_it else [True])
    assert not holding_the_password(tmp_path / "cache")


@pytest.mark.every_trainer
def test_setting_up_works_with_a_certificate_that_only_pip_has(site, company, monkeypatch, tmp_path):
    clone = tmp_path / "clone"
    backend = (
        "def build_editable(folder, *_, **__):\n    return Path(shutil.copy(next(Path().glob('*.whl')), folder)).name\n"
    )
    system = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    write(clone, {"pyproject.toml": system, "backend.py": f"import shutil\nfrom pathlib import Path\n{backend}"})
    write(clone, {"scripts/launch.py": (Path(__file__).parents[1] / "scripts/launch.py").read_bytes()})
    wheels.make(clone, "toy", "1", {}, requires=["helper"])
    subprocess.run([sys.executable, "-m", "venv", clone / ".venv"], check=True)
    [programs] = [folder for folder in (clone / ".venv/bin", clone / ".venv/Scripts") if folder.exists()]
    shutil.copy(find_uv_bin(), programs)
    with network.serving(site, company) as server:
        monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple")
        monkeypatch.setenv("PIP_CERT", company.file)
        subprocess.run([sys.executable, clone / "scripts/launch.py", "setup"], check=True)
    assert "helper" in installed.versions(clone / ".venv")
