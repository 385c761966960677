"""Fails a run whose trainer listens on a port that other machines can reach, despite `system/launched/loopback.py`."""

import ipaddress
import os
from contextlib import suppress

from compat_harness.results import Judgement, unproven
from compat_harness.system import platforms


def of_the_trainer(launcher: int) -> Judgement | None:
    """The trainer's processes are those between its launcher and the harness."""
    import psutil

    above = []
    with suppress(psutil.Error):
        above = [process.pid for process in psutil.Process(launcher).parents()]
    trainer = above[: above.index(os.getpid())] if os.getpid() in above else []
    for connection in platforms.current().connections_of(trainer):
        if connection.status == psutil.CONN_LISTEN and not is_loopback(connection.laddr[0]):
            return _exposed(*connection.laddr)
    return None


def is_loopback(host: str) -> bool:
    # gRPC binds IPv4 addresses in their IPv6 form.
    return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback


def _exposed(host: str, port: int) -> Judgement:
    return unproven(
        f"The trainer listened on port {port} of {host}, which other machines can reach, so the run was ended.",
        "trainer",
        fix="Make the trainer, or the plugin that opens this port, bind to 127.0.0.1.",
    )
