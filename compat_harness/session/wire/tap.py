"""The tap: passes bytes between a player and a trainer untouched, and shows them to the recorder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import grpc

from compat_harness.session.wire import server
from compat_harness.session.wire.recorder import Recorder
from compat_harness.system.ports import LOOPBACK


@contextmanager
def tapping(
    trainer_port: int, recorder: Recorder, index: int, at_first: Callable[[], None] = lambda: None
) -> Iterator[int]:
    """Give the port that the player should dial instead of the trainer's. `at_first` runs before the first message."""
    is_first = True

    def forward(method: str, request: bytes, call: grpc.ServicerContext) -> bytes:
        nonlocal is_first
        if is_first:
            is_first = False
            at_first()
        if not recorder.from_player(index, request):
            call.abort(grpc.StatusCode.INVALID_ARGUMENT, "compat-harness does not pass this message on")
        send: grpc.UnaryUnaryMultiCallable[bytes, bytes] = trainer.unary_unary(method)
        try:
            reply = send(request)
        except grpc.RpcError as error:
            recorder.trainer_unreachable(index, f"{error.code().name}: {error.details()}")
            call.abort(error.code(), error.details() or "")
        recorder.from_trainer(index, reply)
        return reply

    with (
        grpc.insecure_channel(f"{LOOPBACK}:{trainer_port}", options=server.OPTIONS) as trainer,
        server.serving(forward) as port,
    ):
        yield port
