"""The two ledgers of a short exchange in which nothing goes wrong, and ways to spoil one entry of them.

| Agent | Behaviour | What it does |
|---|---|---|
| 1 | Steer | Decides on every step, stacks its vector, is in a group, and ends an episode on step 3 |
| 2 | Choose | Decides on odd steps, has masks and three sensors, and reaches its limit on step 4 |
| 3 | Steer | Joins on step 2, asks for decisions on steps 2 and 4, and leaves on step 5 |

The trainer resets on step 6.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from compat_harness.checks.echo import ledgers
from compat_harness.checks.echo.comparison import compare
from compat_harness.checks.echo.ledgers import Action, Frame, Observation

STEPS, RESET_AT, GROUP_ID = 9, 6, 7
STEER = ledgers.Joined(0, 1, "Steer", team=0, continuous=2, branches=(), period=1, repeats=True, max_steps=0)
CHOOSE = ledgers.Joined(0, 2, "Choose", team=3, continuous=0, branches=(2, 3), period=2, repeats=True, max_steps=4)
VISITOR = replace(STEER, step=2, agent=3, period=0, repeats=False)
IMAGE = (2, 4, 3)


@dataclass
class Exchange:
    player: list = field(default_factory=list)
    trainer: list = field(default_factory=list)

    def compared(self):
        return compare(self.player, self.trainer)

    def differences(self):
        return [str(difference) for difference in self.compared().differences]

    def find(self, kind, step, **fields):
        """The ledger and the position of the first such entry."""
        for ledger in (self.player, self.trainer):
            for position, entry in enumerate(ledger):
                if isinstance(entry, kind) and entry.step == step and fields.items() <= vars(entry).items():
                    return ledger, position
        raise LookupError((kind, step, fields))

    def change(self, place, **fields):
        ledger, position = place
        ledger[position] = replace(ledger[position], **fields)

    def drop(self, place):
        ledger, position = place
        return ledger.pop(position)

    def change_observation(self, place, index, **fields):
        ledger, position = place
        observations = list(ledger[position].observations)
        observations[index] = replace(observations[index], **fields)
        self.change(place, observations=tuple(observations))


class _Agent:
    def __init__(self, exchange, role, channels_first):
        self.exchange, self.role, self.channels_first = exchange, role, channels_first
        self.group_id = GROUP_ID if role is STEER else 0
        self.reward = self.group_reward = 0.0
        self.forget()
        exchange.player.append(role)

    def forget(self):
        self.earlier = (0.0, 0.0)
        self.action = Action((0.0,) * self.role.continuous, (0,) * len(self.role.branches))

    def begin(self, step):
        self.forget()
        self.exchange.player.append(ledgers.Began(step, self.role.agent))

    def report(self, step, arrives_at, done=False, interrupted=False):
        role = self.role
        vector = (float(len(self.exchange.player)), step / 8)
        frames = [Frame("Vector", (2,), vector)]
        seen = [Observation((2,), vector, "VectorSensor_size2")]
        if role is STEER:
            frames = [replace(frames[0], stacks=2)]
            seen = [Observation((4,), (*self.earlier, *vector), "Stacked Vector")]
        if role is CHOOSE:
            pixels = np.arange(step, step + 24).reshape(IMAGE) / 255
            laid_out = np.moveaxis(pixels, -1, 0) if self.channels_first else pixels
            frames[:0] = [Frame("Rows", (2, 1), (0.5, 0.0), goal=True), Frame("Image", IMAGE, tuple(pixels.ravel()))]
            seen[:0] = [
                Observation(laid_out.shape, tuple(laid_out.ravel()), "Image"),
                Observation((2, 1), (0.5, 0.0), "Rows", goal=True, variable=True),
            ]
        self.earlier = vector
        if not done:
            self.action = Action((role.agent / 4, step / 16)[: role.continuous], (1, step % 3)[: len(role.branches)])
        self.exchange.player.append(ledgers.Observed(step, role.agent, tuple(frames), ((1, 2),) * bool(role.branches)))
        self.exchange.trainer.append(
            ledgers.Arrived(
                step=arrives_at,
                behavior=f"{role.behavior}?team={role.team}",
                continuous=role.continuous,
                branches=role.branches,
                id=str(10 * role.agent),
                observations=tuple(seen),
                reward=self.reward,
                done=done,
                interrupted=interrupted,
                mask=((False, False), (False, False, True)) if role.branches and not done else None,
                answer=None if done or step in (RESET_AT, STEPS) else self.action,
                group_id=self.group_id,
                group_reward=self.group_reward,
            )
        )
        self.reward = self.group_reward = 0.0

    def act(self, step):
        agents = (self.role.agent,)
        self.exchange.player += [
            ledgers.Acted(step, self.role.agent, self.action.continuous, self.action.discrete),
            ledgers.Rewarded(step, agents, "add", 0.25),
        ]
        self.reward += 0.25
        if step == 4:
            self.exchange.player.append(ledgers.Rewarded(step, agents, "set", -2.0))
            self.reward = -2.0
        if self.group_id:
            self.exchange.player.append(ledgers.Rewarded(step, agents, "add", 1.5, for_group=True))
            self.group_reward += 1.5

    def call(self, step, what):
        self.exchange.player.append(ledgers.Calling(step, (self.role.agent,), what))
        if what != "join":
            self.report(step, arrives_at=step + (what == "end"), done=True)
        if what != "leave":
            self.begin(step)
        self.exchange.player.append(ledgers.Returned(step, (self.role.agent,), what))


def sound(channels_first=False):
    half = ledgers.Half(0, channels_first=channels_first)
    exchange = Exchange([half], [half])
    player = exchange.player
    steer, choose = (_Agent(exchange, role, channels_first) for role in (STEER, CHOOSE))
    player += [ledgers.Grouped(0, STEER.agent, group=1, id=GROUP_ID), ledgers.Reset(1)]
    steer.begin(1)
    choose.begin(1)
    for step in range(1, STEPS + 1):
        if step == VISITOR.step:
            visitor = _Agent(exchange, VISITOR, channels_first)
            visitor.call(step, "join")
        if step == 5:
            visitor.call(step, "leave")
        asking = [visitor] if step in (2, 4) else []
        player += [ledgers.Asked(step, agent.role.agent) for agent in asking]
        for agent in [steer, *[choose] * (step % 2), *asking]:
            agent.report(step, arrives_at=step)
        if step == RESET_AT:
            player.append(ledgers.Reset(step))
            exchange.trainer.append(ledgers.Reset(step))
            steer.begin(step)
            choose.begin(step)
            continue
        for agent in [steer, choose, *asking]:
            agent.act(step)
        if step == 3:
            steer.call(step, "end")
        if step == CHOOSE.max_steps:
            choose.report(step, arrives_at=step + 1, done=True, interrupted=True)
            choose.begin(step)
    _add_messages(exchange)
    exchange.trainer.append(ledgers.Finished(STEPS))
    return exchange


def _add_messages(exchange):
    player, trainer = exchange.player, exchange.trainer
    for sender, receiver, message in [
        (trainer, player, (0, "seed", "seed", 7)),
        (trainer, player, (2, "engine settings", "width", 101)),
        (trainer, player, (3, "environment parameters", "first", 2.25)),
        (trainer, player, (4, "raw bytes", "message", "00ff")),
        (trainer, player, (4, "raw bytes", "message", "01")),
        (player, trainer, (2, "stats", "Echo/Stat", [1.5, "AVERAGE"])),
        (player, trainer, (5, "typed messages", "message", [True, -3, "text"])),
    ]:
        sender.append(ledgers.Sent(*message))
        receiver.append(ledgers.Received(*message))
    chance = np.random.default_rng(1)
    trainer += [ledgers.Sampler(2, "uniform", intervals=((2, 5),)), ledgers.Sampler(2, "gaussian", normal=(-40, 0.5))]
    before_step_9 = exchange.find(ledgers.Observed, STEPS)[1]
    player[before_step_9:before_step_9] = [
        ledgers.Drawn(8, "uniform", tuple(chance.uniform(2, 5, 200))),
        ledgers.Drawn(8, "gaussian", tuple(chance.normal(-40, 0.5, 200))),
    ]
