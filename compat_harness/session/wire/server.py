"""A loopback gRPC server that hands over each call as raw bytes, whatever its method."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc

from compat_harness.system.ports import LOOPBACK

MAX_MESSAGE_BYTES = 256 * 1024 * 1024
OPTIONS = (
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.enable_http_proxy", 0),
    ("grpc.so_reuseport", 0),
)
_WORKERS = 2

Handler = Callable[[str, bytes, grpc.ServicerContext], bytes]


class _AnyMethod(grpc.GenericRpcHandler):
    def __init__(self, handler: Handler) -> None:
        self._handler = handler

    def service(self, handler_call_details: grpc.HandlerCallDetails) -> Any:
        method = handler_call_details.method
        return grpc.unary_unary_rpc_method_handler(lambda request, call: self._handler(method, request, call))


@contextmanager
def serving(handler: Handler) -> Iterator[int]:
    """Serve on a port of the system's choice, and give that port."""
    workers = _started_workers()
    server = grpc.server(workers, handlers=[_AnyMethod(handler)], options=OPTIONS)
    port = server.add_insecure_port(f"{LOOPBACK}:0")
    server.start()
    try:
        yield port
    finally:
        server.stop(None)
        workers.shutdown(wait=False)


def _started_workers() -> ThreadPoolExecutor:
    """If gRPC had to start a worker and the limit on processes forbade it, the server could never be stopped."""
    workers, all_started = ThreadPoolExecutor(_WORKERS), threading.Event()
    try:
        for _ in range(_WORKERS):
            workers.submit(all_started.wait)
    finally:
        all_started.set()
    return workers
