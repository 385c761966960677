"""An npm registry on loopback, which stands in for Unity's."""

import base64
import hashlib
import io
import json
import tarfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from compat_harness.packages.registry import VARIABLE
from compat_harness.source import places


def tgz(files) -> bytes:
    """A package's archive, from its folder or from its files by path."""
    if isinstance(files, Path):
        files = {file.relative_to(files).as_posix(): file.read_bytes() for file in files.rglob("*") if file.is_file()}
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as archive:
        for path, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(f"package/{path}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


class Registry:
    """`pages` and `versions` may be altered, to make it misbehave. `requests` lists the paths that were asked for."""

    def __init__(self, url):
        self.url = url
        self.env = {VARIABLE: url}
        self.versions = {}
        self.pages = {}
        self.requests = []

    def publish(self, version, files, name=places.PACKAGE):
        archive = tgz(files)
        path = f"/{name}/-/{name}-{version}.tgz"
        self.pages[path] = archive
        dist = {
            "tarball": self.url + path,
            "shasum": hashlib.sha1(archive).hexdigest(),
            "integrity": f"sha512-{base64.b64encode(hashlib.sha512(archive).digest()).decode()}",
        }
        published = {version: {"name": name, "version": version, "dist": dist}}
        if name == places.PACKAGE:
            self.versions |= published
        else:
            self.pages[f"/{name}"] = json.dumps({"name": name, "versions": published}).encode()
        return dist

    def page(self, path):
        self.requests.append(path)
        listing = json.dumps({"name": places.PACKAGE, "versions": self.versions}).encode()
        return ({f"/{places.PACKAGE}": listing} | self.pages).get(path)


@contextmanager
def serving(packages=None):
    """Serve packages by version, each a folder or its files by path. Give the harness `env`, and a cache of its own."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = registry.page(self.path)
            self.send_response(404 if page is None else 200)
            self.send_header("Content-Length", str(len(page or b"")))
            self.end_headers()
            self.wfile.write(page or b"")

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        registry = Registry(f"http://127.0.0.1:{server.server_port}")
        for version, files in (packages or {}).items():
            registry.publish(version, files)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield registry
        finally:
            server.shutdown()
