"""A company's network on loopback: servers with a certificate of its own and a password, and proxies."""

import base64
import selectors
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import trustme

CREDENTIALS = "me:hunter2%2F"
_AUTHORIZATION = f"Basic {base64.b64encode(b'me:hunter2/').decode()}"
# Only a proxy of ours leads from this loopback address to a server, since those all listen on 127.0.0.1.
BEHIND_THE_PROXY = "127.0.0.2"
TRUST_VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "GIT_SSL_CAINFO")


class Authority:
    def __init__(self, file):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(file)
        self.file = str(file)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1", BEHIND_THE_PROXY).configure_cert(self.context)


def with_password(url):
    return url.replace("//", f"//{CREDENTIALS}@", 1)


@contextmanager
def _running(server):
    server.daemon_threads = True
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def serving(folder, authority=None, *, needs_password=False):
    """The server has its `url`, the `passwords` that it was sent, and `redirects`, which may be added to."""

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            sent = self.headers["Authorization"]
            server.passwords += [sent] if sent else []
            if needs_password and sent != _AUTHORIZATION:
                return self.reply(401, "WWW-Authenticate", 'Basic realm="company"')
            if self.path in server.redirects:
                return self.reply(302, "Location", server.redirects[self.path])
            return super().send_head()

        def reply(self, status, *header):
            self.send_response(status)
            self.send_header(*header)
            self.send_header("Content-Length", "0")
            self.end_headers()

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    if authority:
        server.socket = authority.context.wrap_socket(server.socket, server_side=True)
    server.url = f"http{'s' if authority else ''}://127.0.0.1:{server.server_port}"
    server.passwords, server.redirects = [], {}
    with _running(server):
        yield server


@contextmanager
def proxy(scheme, server):
    """Gives the URL of an `http` or `socks5` proxy that needs the password, and leads only to this server."""

    class Handler(socketserver.StreamRequestHandler):
        rbufsize = 0

        def handle(self):
            with suppress(OSError):
                if self.admits_by_http() if scheme == "http" else self.admits_by_socks():
                    _relay(self.request, server.server_address)

        def admits_by_http(self):
            head = b"".join(iter(lambda: self.rfile.readline().strip(), b"")).decode()
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n" if _AUTHORIZATION in head else b"HTTP/1.1 407 No\r\n\r\n")
            return _AUTHORIZATION in head

        def admits_by_socks(self):
            self.request.recv(512)
            self.wfile.write(b"\5\2")
            is_known = b"hunter2/" in self.request.recv(512)
            self.wfile.write(b"\1\0" if is_known else b"\1\1")
            self.request.recv(512)
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            return is_known

    with _running(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)) as listening:
        yield with_password(f"{scheme}://127.0.0.1:{listening.server_address[1]}")


def _relay(client, address):
    with socket.create_connection(address) as upstream, selectors.DefaultSelector() as selector:
        selector.register(client, selectors.EVENT_READ, upstream)
        selector.register(upstream, selectors.EVENT_READ, client)
        while data := (ready := selector.select()[0][0]).fileobj.recv(65536):
            ready.data.sendall(data)
