"""What a trainer starts in place of the player.

It swaps the trainer's port number for the tap's, keeps the trainer's own flag, sends the player's log to
standard output, and reports the player's process id and exit status to the harness.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from typing import Any


def read_plan(path: str) -> Any:
    # The harness starts the trainer first and the tap second, so the plan may not be there yet.
    while not os.path.exists(path):
        time.sleep(0.005)
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def with_one_log_flag(words: list[str]) -> list[str]:
    """Unity obeys the first `-logFile`, and trainers 0.17.0 to 0.23.0 put their own before ours."""
    kept = []
    for before, word in zip(["", *words], words):
        is_its_value = before.lower() == "-logfile" and (word == "-" or not word.startswith("-"))
        if word.lower() != "-logfile" and not is_its_value:
            kept.append(word)
    return ["-logFile", "-", *kept]


def main(arguments: list[str]) -> int:
    plan = read_plan(os.environ["COMPAT_HARNESS_LAUNCHER_PLAN"])
    trainer_ports = [link["trainer_port"] for link in plan["links"]]
    position = next((n for n, word in enumerate(arguments) if word.rpartition("=")[2] in trainer_ports), None)
    index = 0
    if position is not None:
        flag, equals, port = arguments[position].rpartition("=")
        index = trainer_ports.index(port)
        arguments[position] = flag + equals + plan["links"][index]["tap_port"]

    def report(**event: object) -> None:
        with open(plan["events"], "a", encoding="utf-8") as events:
            events.write(json.dumps({"link": index, "at": time.monotonic(), **event}) + "\n")

    report(launcher=os.getpid())
    with open(plan["links"][index]["log"], "ab") as log:
        try:
            player = subprocess.Popen(
                plan["command"] + with_one_log_flag(arguments + plan["arguments"]),
                env={**os.environ, **plan["environment"]},
                stdout=log,
                stderr=log,
                # A wrapper script may kill its process group, and we must survive to report its exit.
                start_new_session=True,
            )
        except OSError as error:
            report(error=error.strerror)
            return 1
    report(pid=player.pid)
    status = player.wait()
    report(status=status)
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
