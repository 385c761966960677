"""The Unity side of the conversation."""

import os
import random
import re
import struct
import time
import uuid
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

import grpc

from compat_harness.behaviors import Behavior
from compat_harness.formats.wire.schema import CONTINUE
from compat_harness.players.simulated.agents import SimulatedAgent, populate
from compat_harness.players.simulated.endings import Quit, Unsupported
from compat_harness.players.simulated.spec import Spec

_CHANNEL_OPTIONS = (("grpc.enable_http_proxy", 0),)

Reports = list[tuple[SimulatedAgent, dict[str, Any]]]


class Academy:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.envelope = spec.schema.classes()["Envelope"]
        self._splits_actions = spec.schema.declares("Action", "continuous_actions")
        self._introduced: list[str] = []
        self._trainer_capabilities: frozenset[str] = frozenset()

    def run(self, arguments: list[str]) -> None:
        open_log(arguments)
        ports = [value for flag, value in pairwise(arguments) if flag == self.spec.port_flag]
        if not ports:
            _run_on_alone(f"No {self.spec.port_flag} among the arguments.")
        with grpc.insecure_channel(f"127.0.0.1:{ports[-1]}", options=_CHANNEL_OPTIONS) as channel:
            self._call: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(self.spec.schema.method)
            try:
                self._play()
            except Quit as end:
                print(end)
            except Unsupported as error:
                _keep_running(error.as_logged())

    def exchange(self, output: dict[str, Any] | None, status: int = CONTINUE) -> Any:
        request = self.envelope(header={"status": status}, unity_output=output).SerializeToString()
        try:
            reply = self.envelope.FromString(self._call(request))
        except grpc.RpcError as error:
            raise Quit(f"Lost the trainer: {error.code().name}, {error.details()}") from error
        if reply.header.status != CONTINUE or reply.unity_input.rl_input.command == self.spec.schema.constants["QUIT"]:
            raise Quit("The trainer closed the session.")
        self._read_side_channels(reply.unity_input.rl_input.side_channel)
        return reply.unity_input

    def _play(self) -> None:
        chance = random.Random(self._shake_hands())
        agents = populate(self.spec, self._trainer_capabilities, chance)
        step = 0
        reports: Reports = []
        while True:
            reports += [(a, a.decision_request()) for a in agents if step % a.behavior.decision_period == 0]
            if reports and not self._decide(reports):
                step, reports = 0, []
                for agent in agents:
                    agent.restart()
                continue
            reports = [(agent, ending) for agent in agents if (ending := agent.step())]
            step += 1

    def _shake_hands(self) -> int:
        spec = self.spec
        print(f"Simulated player: protocol {spec.protocol}, package {spec.package_version}.", flush=True)
        hello: dict[str, Any] = {"name": "AcademySingleton", "communication_version": spec.protocol}
        if spec.schema.declares("PlayerHello", "package_version"):
            hello["package_version"] = spec.package_version
        if spec.capabilities:
            hello["capabilities"] = dict.fromkeys(spec.capabilities, True)
        trainer = self.exchange({"rl_initialization_output": hello}).rl_initialization_input
        self._trainer_capabilities = frozenset(field.name for field, _ in trainer.capabilities.ListFields())
        self.exchange(None)
        highest = spec.refuses_trainers_above
        if highest and _numbers(trainer.package_version) > _numbers(highest):
            print(
                f"Trainer {trainer.package_version} makes model files that are incompatible with package "
                f"{spec.package_version}, which takes no trainer above {highest}."
            )
            _run_on_alone("The trainer was turned away.")
        return int(trainer.seed)

    def _decide(self, reports: Reports) -> bool:
        """Send the reports and hand out the actions. False if the trainer asks for a reset instead."""
        # C# lists a behaviour in every message, even when none of its agents has anything to say.
        grouped: dict[str, Reports] = {key: [] for key in self._introduced}
        for agent, report in reports:
            grouped.setdefault(agent.key, []).append((agent, report))
        infos = [{"key": key, "value": {"value": [report for _, report in group]}} for key, group in grouped.items()]
        output: dict[str, Any] = {"rl_output": {"agentInfos": infos}}
        if new := [key for key in grouped if key not in self._introduced]:
            brains = [self._brain(key, grouped[key][0][0].behavior) for key in new]
            output["rl_initialization_output"] = {"brain_parameters": brains}
            self._introduced += new
        orders = self.exchange(output).rl_input
        if orders.command == self.spec.schema.constants["RESET"]:
            return False
        for entry in orders.agent_actions:
            self._hand_out(entry.value.value, grouped.get(entry.key, []))
        return True

    def _hand_out(self, actions: Any, reports: Reports) -> None:
        """Gives actions to agents by position, as C# does. The tap checks whether their number is right."""
        rule = self.spec.episode_end
        waiting = [(agent, report) for agent, report in reports if rule != "unanswered" or not report.get("done")]
        for (agent, report), action in zip(waiting, actions, strict=False):
            if report.get("done") and rule == "answered":
                continue
            if self._splits_actions:
                agent.take(action.continuous_actions, action.discrete_actions)
            elif agent.behavior.continuous:
                agent.take(action.vector_actions, ())
            else:
                agent.take((), action.vector_actions)

    def _brain(self, key: str, behavior: Behavior) -> dict[str, Any]:
        brain: dict[str, Any] = {"brain_name": key, "is_training": True}
        if self.spec.schema.declares("Brain", "action_spec"):
            brain["action_spec"] = {
                "num_continuous_actions": behavior.continuous,
                "num_discrete_actions": len(behavior.discrete),
                "discrete_branch_sizes": behavior.discrete,
            }
            if "hybridActions" in self._trainer_capabilities:
                return brain
        if behavior.is_hybrid:
            raise Unsupported(f"Both continuous and discrete actions, as in {behavior.name},")
        space = self.spec.schema.constants["continuous" if behavior.continuous else "discrete"]
        return brain | {
            "vector_action_size": behavior.discrete or [behavior.continuous],
            "vector_action_space_type": space,
        }

    def _read_side_channels(self, data: bytes) -> None:
        """Nothing in them changes the simulation, but their framing must be the one that this C# reads."""
        header = struct.Struct("<16si" if self.spec.side_channel_ids == "guid" else "<ii")
        offset = 0
        while offset < len(data):
            channel, length = header.unpack_from(data, offset) if offset + header.size <= len(data) else (0, -1)
            offset += header.size + length
            if length < 0 or offset > len(data):
                raise SystemExit("A side-channel message is not framed as this revision expects.")
            name = str(uuid.UUID(bytes_le=channel) if isinstance(channel, bytes) else channel)
            if name not in self.spec.side_channels:
                print(f"Unknown side channel data received: {name}", flush=True)


def _run_on_alone(why: str) -> NoReturn:
    _keep_running(f"{why} Will perform inference instead.")


def _keep_running(entry: str) -> NoReturn:
    """A real player that cannot train logs why and keeps running, and so does this one."""
    print(entry, flush=True)
    while True:
        time.sleep(3600)


def _numbers(version: str) -> list[int]:
    """As in the C#, a suffix such as `.dev0` does not count, and a version with no numbers is accepted."""
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def open_log(arguments: list[str]) -> None:
    """Like Unity, obey the first `-logFile`, and send standard error there too."""
    named = next((value for flag, value in pairwise(arguments) if flag.lower() == "-logfile"), "-")
    if not named.startswith("-"):
        with Path(named).open("wb") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
