"""Runs a script so that its servers listen on loopback alone: `loopback.py SCRIPT [ARGUMENT...]`.

Every trainer binds its gRPC server to all addresses, and has no option to change that. The user's own environment may
be as old as Python 3.6.
"""

import importlib.util
import multiprocessing.spawn
import os
import runpy
import socket
import sys
from typing import Any

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = ("", "0.0.0.0", "::", "[::]")
GRPC_SERVER = "grpc._server"
THIS_FILE = os.path.abspath(__file__)


def restrict_sockets() -> None:
    original = socket.socket.bind

    def bind(self: socket.socket, address: Any) -> None:
        if self.family in (socket.AF_INET, socket.AF_INET6) and address[0] in EVERY_ADDRESS:
            address = (LOOPBACK if self.family == socket.AF_INET else "::1", *address[1:])
        original(self, address)

    socket.socket.bind = bind  # type: ignore[method-assign, assignment]


def restrict_grpc(module: Any) -> None:
    def restricted(original: Any) -> Any:
        def add_port(self: Any, address: str, *more: Any, **named: Any) -> Any:
            host, _, port = address.rpartition(":")
            return original(self, f"{LOOPBACK}:{port}" if host in EVERY_ADDRESS else address, *more, **named)

        return add_port

    for server in module.grpc.Server.__subclasses__():
        server.add_insecure_port = restricted(server.add_insecure_port)
        server.add_secure_port = restricted(server.add_secure_port)


class OnceGrpcIsImported:
    """Importing gRPC here would change the order of the trainer's imports, on which compiled libraries depend."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != GRPC_SERVER:
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        execute = spec.loader.exec_module

        def execute_and_restrict(module: Any) -> None:
            execute(module)
            if module.__name__ == GRPC_SERVER:
                restrict_grpc(module)

        spec.loader.exec_module = execute_and_restrict
        return spec


class RunsThisFileWhenUnpickled:
    def __reduce__(self) -> Any:
        return runpy.run_path, (THIS_FILE,)


def restrict_spawned_workers() -> None:
    """A spawned worker, as on macOS and Windows, is a new Python. It unpickles this data before it does any work."""
    original = multiprocessing.spawn.get_preparation_data

    def get_preparation_data(name: str) -> Any:
        return {**original(name), "loopback": RunsThisFileWhenUnpickled()}

    multiprocessing.spawn.get_preparation_data = get_preparation_data


restrict_sockets()
restrict_spawned_workers()
if GRPC_SERVER in sys.modules:
    restrict_grpc(sys.modules[GRPC_SERVER])
else:
    sys.meta_path.insert(0, OnceGrpcIsImported())

if __name__ == "__main__":
    # Without -I, Python has put this folder on the path, where our scripts could hide the user's modules.
    sys.path[:] = [place for place in sys.path if place != os.path.dirname(os.path.realpath(THIS_FILE))]
    del sys.argv[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
