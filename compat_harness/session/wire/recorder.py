"""Parses each message that passes through the tap, checks it and adds it to the record."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from google.protobuf.message import DecodeError

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import EpisodeEnd
from compat_harness.formats.wire import introduction
from compat_harness.formats.wire.schema import CONTINUE, WireFormat
from compat_harness.results import Judgement, Party, Reason, Verdict, failed
from compat_harness.session.wire import reading, rules
from compat_harness.session.wire.record import Fault, Link, Record, Tally


class Recorder:
    def __init__(
        self,
        links: int,
        schema: WireFormat,
        episode_end: EpisodeEnd | None,
        before_hang_up: Callable[[], None] = lambda: None,
    ) -> None:
        """`episode_end` is the player's rule if its source is known. Otherwise its handshake decides."""
        self._schema = schema
        self._envelope = schema.classes()["Envelope"]
        self._episode_end = episode_end
        self._before_hang_up = before_hang_up
        self._lock = threading.Lock()
        self._links = [Link()] * links
        self._asking: list[dict[str, Any]] = [{}] * links
        self._action_rules: dict[str, rules.ActionRule] = {}
        self._tallies: dict[str, Tally] = {}

    def record(self) -> Record:
        with self._lock:
            return Record(tuple(self._links), dict(self._tallies))

    def expectation(self, key: str) -> rules.ActionRule | None:
        return self._action_rules.get(key)

    def from_player(self, index: int, content: bytes) -> bool:
        """False if the message must not reach the trainer."""
        with self._lock:
            self._update(index, turn="trainer", since=time.monotonic())
            message = self._parse(index, content, Reason.PLAYER_CRASHED, "player")
            link, output = self._links[index], message.unity_output
            self._asking[index] = reading.by_key(output.rl_output.agentInfos)
            if message.header.status != CONTINUE:
                self._update(index, goodbye_at=link.goodbye_at or time.monotonic())
            elif link.player is None:
                self._update(index, player=reading.hello(output.rl_initialization_output))
            elif link.hung_up_at:
                pass  # Some packages make a new Academy while they shut down, and it says hello again.
            elif output.rl_initialization_output.communication_version and not self._asking[index]:
                restarted = "The player began a second session, so it was restarted."
                self._fault(index, failed(Reason.PLAYER_CRASHED, restarted, "player"))
            for brain in output.rl_initialization_output.brain_parameters:
                if unsafe := rules.unsafe_name(brain.brain_name):
                    self._fault(index, unsafe)
                    return False
                self._introduce(index, brain)
            return True

    def from_trainer(self, index: int, content: bytes) -> None:
        with self._lock:
            self._update(index, turn="player", since=time.monotonic())
            message = self._parse(index, content, Reason.TRAINER_CRASHED, "trainer")
            orders, constants = message.unity_input.rl_input, self._schema.constants
            if message.header.status != CONTINUE or orders.command == constants["QUIT"]:
                self._hang_up(index, None)
            elif message.unity_input.HasField("rl_initialization_input"):
                self._update(index, trainer=reading.hello(message.unity_input.rl_initialization_input))
            else:
                self._update(index, began=True)
                stepping = orders.command == constants["STEP"]
                self._count(index, reading.by_key(orders.agent_actions) if stepping else None)

    def trainer_unreachable(self, index: int, error: str) -> None:
        with self._lock:
            self._update(index, turn="player", since=time.monotonic())
            self._hang_up(index, error)

    def _introduce(self, index: int, brain: Any) -> None:
        hello, agents = self._links[index].player, self._asking[index].get(brain.brain_name)
        if hello is None or not agents:
            return
        behavior = introduction.behavior(brain, agents, self._schema)
        rule = self._episode_end or catalog.nearest_package(hello.protocol, hello.package).episode_end
        split = brain.HasField("action_spec") or "hybridActions" in hello.capabilities
        self._action_rules[brain.brain_name] = rules.ActionRule(behavior, rule != "unanswered", split)
        self._tallies.setdefault(behavior.name, Tally(behavior, channels_first=introduction.channels_first(agents[0])))

    def _count(self, index: int, actions: dict[str, Any] | None) -> None:
        """`actions` is None when the trainer answers with a reset."""
        self._tallies = {name: replace(tally, exchanges=tally.exchanges + 1) for name, tally in self._tallies.items()}
        reporting: Counter[str] = Counter()
        for key, agents in self._asking[index].items():
            expected = self._action_rules.get(key)
            if expected is None:
                continue
            if actions is not None and (breach := rules.breach(expected, agents, actions.get(key, ()))):
                self._fault(index, breach)
            tally = self._tallies[expected.behavior.name]
            reporting[expected.behavior.name] += len({agent.id for agent in agents})
            ends = sum(agent.done for agent in agents)
            follows_an_end = actions is not None and tally.episode_ends > 0 and ends < len(agents)
            self._tallies[expected.behavior.name] = replace(
                tally,
                reports=tally.reports + len(agents),
                episode_ends=tally.episode_ends + ends,
                penalties=tally.penalties + sum(agent.reward <= -1 and not agent.done for agent in agents),
                most_agents=max(tally.most_agents, reporting[expected.behavior.name]),
                answers_after_episode_end=tally.answers_after_episode_end + follows_an_end,
            )

    def _parse(self, index: int, content: bytes, reason: Reason, sender: Party) -> Any:
        try:
            return self._envelope.FromString(content)
        except DecodeError:
            message = f"The {sender} sent a message that does not fit the player's schema."
            sent = f"from the {sender}: {len(content)} bytes, starting {content[:16].hex(' ')}"
            self._fault(index, Judgement(Verdict.FAIL, message, reason, sender, on_the_wire=sent))
            return self._envelope()

    def _hang_up(self, index: int, error: str | None) -> None:
        if self._links[index].hung_up_at is None:
            self._before_hang_up()
            self._update(index, hung_up_at=time.monotonic(), link_error=error)

    def _fault(self, index: int, judgement: Judgement) -> None:
        if self._links[index].fault is None:
            self._update(index, fault=Fault(time.monotonic(), judgement))

    def _update(self, index: int, **changes: Any) -> None:
        self._links[index] = replace(self._links[index], **changes)
