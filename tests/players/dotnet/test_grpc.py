"""Our unary call against a real gRPC server on loopback."""

import random
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest

from tests.support.wire_probe import CSharpError

pytestmark = pytest.mark.dotnet
LIMIT = 4 * 1024 * 1024


@pytest.fixture
def server():
    state = SimpleNamespace(peers=[], called=threading.Event(), released=threading.Event())

    def reverse(request, context):
        state.peers.append(context.peer())
        return request[::-1]

    def refuse(request, context):
        if request == b"late":
            context.send_initial_metadata(())
        context.abort(grpc.StatusCode.FAILED_PRECONDITION, "100% non, désolé")

    def hang(request, context):
        state.called.set()
        state.released.wait()
        return b""

    methods = {"Reverse": reverse, "Refuse": refuse, "Hang": hang, "Fill": lambda size, _: bytes(int(size))}
    handlers = {name: grpc.unary_unary_rpc_method_handler(method) for name, method in methods.items()}
    state.grpc = grpc.server(ThreadPoolExecutor(2), [grpc.method_handlers_generic_handler("probe.Service", handlers)])
    state.port = state.grpc.add_insecure_port("127.0.0.1:0")
    state.target = f"localhost:{state.port}"
    state.grpc.start()
    yield state
    state.released.set()
    state.grpc.stop(None).wait()


def call(probe, target, method, request=b"", seconds=None):
    return probe.ask_for_bytes("Call", target, method, request, seconds)


def test_messages_of_every_size_go_both_ways_on_one_connection(probe, server):
    # The sizes straddle an HTTP/2 frame and its first window.
    for size in (0, 1, 16379, 16380, 65535, 3_000_000):
        request = random.Random(size).randbytes(size)
        assert call(probe, server.target, "Reverse", request) == request[::-1]
    assert len(set(server.peers)) == 1


@pytest.mark.parametrize("when", [b"before its headers", b"late"])
def test_a_servers_error_keeps_its_status_and_its_words(probe, server, when):
    with pytest.raises(CSharpError, match=r"^FailedPrecondition: 100% non, désolé$"):
        call(probe, server.target, "Refuse", when)
    assert call(probe, server.target, "Reverse", b"ab") == b"ba"


def test_an_unknown_method_is_unimplemented(probe, server):
    with pytest.raises(CSharpError, match=r"^Unimplemented"):
        call(probe, server.target, "Absent")


def test_a_request_over_the_servers_limit_is_resource_exhausted(probe, server):
    with pytest.raises(CSharpError, match=r"^ResourceExhausted"):
        call(probe, server.target, "Reverse", bytes(LIMIT + 1))


def test_a_reply_over_the_real_librarys_limit_is_resource_exhausted(probe, server):
    assert len(call(probe, server.target, "Fill", b"%d" % LIMIT)) == LIMIT
    with pytest.raises(CSharpError, match=r"^ResourceExhausted"):
        call(probe, server.target, "Fill", b"%d" % (LIMIT + 1))


def test_a_port_where_nothing_listens_is_unavailable(probe):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(CSharpError, match=r"^Unavailable"):
            call(probe, f"localhost:{deaf.getsockname()[1]}", "Reverse")


def test_a_server_that_stops_during_a_call_is_unavailable(probe, server):
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(call, probe, server.target, "Hang")
        assert server.called.wait(60)
        server.grpc.stop(None)
        with pytest.raises(CSharpError, match=r"^Unavailable"):
            pending.result()


def test_a_deadline_ends_a_call(probe, server):
    with pytest.raises(CSharpError, match=r"^DeadlineExceeded"):
        call(probe, server.target, "Hang", seconds=0.05)


def test_only_this_machine_is_dialled(probe, server):
    # No name is ever looked up, so without the guard this call would reach our own server.
    with pytest.raises(CSharpError, match=r"^Unavailable: .* is not a port on this machine"):
        call(probe, f"trainer.invalid:{server.port}", "Reverse")
    assert server.peers == []
    assert call(probe, f"127.0.0.1:{server.port}", "Reverse", b"ab") == b"ba"


def test_a_channel_that_is_shut_down_makes_no_more_calls(probe, server):
    call(probe, server.target, "Reverse")
    probe.ask("ShutDown", server.target)
    with pytest.raises(CSharpError, match=r"^ObjectDisposedException"):
        call(probe, server.target, "Reverse")
