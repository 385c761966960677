"""Acts as a trainer, for just long enough to learn a player's protocol and behaviours."""

from typing import Any

import grpc

from compat_harness.compatibility import catalog
from compat_harness.formats.wire.schema import CLOSING, CONTINUE, STANDARD
from compat_harness.session.wire import reading
from compat_harness.session.wire.recorder import Recorder

# A behaviour shows itself only when it first asks for a decision, and some agents ask late.
STEPS = 200


class Listener:
    def __init__(self) -> None:
        self.recorder = Recorder(1, STANDARD, None)
        self.closing = False
        self._envelope = STANDARD.classes()["Envelope"]
        self._exchanges = 0

    def exchange(self, method: str, request: bytes, call: grpc.ServicerContext) -> bytes:
        self.recorder.from_player(0, request)
        self._exchanges += 1
        if self.closing or self._exchanges > STEPS or self.recorder.record().links[0].fault:
            reply = self._envelope(header={"status": CLOSING})
        else:
            reply = self._envelope(
                header={"status": CONTINUE}, unity_input=self._answer(self._envelope.FromString(request))
            )
        content: bytes = reply.SerializeToString()
        self.recorder.from_trainer(0, content)
        return content

    def _answer(self, message: Any) -> dict[str, Any]:
        if self._exchanges == 1:
            # C# reads these back, and gives up on a trainer that is not of its own kind.
            hello = message.unity_output.rl_initialization_output
            echo = {name: getattr(hello, name) for name in ("communication_version", "capabilities")}
            # Package 1.0.8 refuses late trainers, so claim to be the trainer that shipped with the package.
            trainer = catalog.nearest_package(hello.communication_version, hello.package_version).trainer
            return {"rl_initialization_input": echo | {"package_version": trainer, "seed": 1}}
        if self._exchanges == 2:
            return {"rl_input": {"command": STANDARD.constants["RESET"]}}
        asking = reading.by_key(message.unity_output.rl_output.agentInfos)
        actions = [
            {"key": key, "value": {"value": self._zeros(key, agents)}} for key, agents in asking.items() if agents
        ]
        return {"rl_input": {"command": STANDARD.constants["STEP"], "agent_actions": actions}}

    def _zeros(self, key: str, agents: Any) -> list[dict[str, Any]]:
        expected = self.recorder.expectation(key)
        if expected is None:
            return []
        continuous, discrete = [0.0] * expected.behavior.continuous, [0] * len(expected.behavior.discrete)
        action = {
            "vector_actions": continuous + discrete,
            "continuous_actions": continuous,
            "discrete_actions": discrete,
        }
        return [action] * expected.actions_for(agents)
