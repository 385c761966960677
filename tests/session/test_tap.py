"""The tap passes messages on untouched."""

import os

import grpc
import pytest

from compat_harness.formats.wire.schema import STANDARD
from compat_harness.session.wire import server
from compat_harness.session.wire.recorder import Recorder
from compat_harness.session.wire.tap import tapping
from tests.support.systems import UNDER_WINE


@pytest.mark.skipif(UNDER_WINE, reason="Wine sends only part of a large buffer, and gRPC then aborts")
def test_the_tap_passes_large_messages_untouched_and_refuses_those_past_its_limit(monkeypatch):
    monkeypatch.setattr(server, "OPTIONS", (("grpc.max_receive_message_length", 20_000_000), *server.OPTIONS[1:]))
    message = os.urandom(16_000_000)
    with (
        server.serving(lambda method, request, call: method.encode() + request) as trainer_port,
        tapping(trainer_port, Recorder(1, STANDARD, None), 0) as port,
        grpc.insecure_channel(f"127.0.0.1:{port}", options=server.OPTIONS) as channel,
    ):
        assert channel.unary_unary("/any/Method")(message) == b"/any/Method" + message
        with pytest.raises(grpc.RpcError, match="larger than max"):
            channel.unary_unary("/any/Method")(message * 2)
