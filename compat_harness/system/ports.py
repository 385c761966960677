"""Finds ports for a trainer that no other run on this machine will take."""

import random
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from compat_harness.errors import SetupError

LOOPBACK = "127.0.0.1"
# Below every system's ephemeral range, so that no outgoing connection lands on our choice.
_RANGE = (15_000, 30_000)


@contextmanager
def reserved(count: int) -> Iterator[int]:
    """The first of `count` free ports in a row.

    The trainer must bind the TCP port itself, so the claim that other runs respect is the UDP port of
    the same number. It needs no shared file, and ends with the process.
    """
    for _ in range(100):
        first = random.SystemRandom().randrange(_RANGE[0], _RANGE[1] - count)
        with ExitStack() as claims:
            try:
                for port in range(first, first + count):
                    claims.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind((LOOPBACK, port))
                    with socket.socket() as probe:
                        probe.bind((LOOPBACK, port))
            except OSError:
                continue
            yield first
            return
    raise SetupError(f"Found no {count} free ports in a row between {_RANGE[0]} and {_RANGE[1]}.")
