"""Shrinks every setting that delays an update or a team's turn, so that a short run has several of each."""

from compat_harness.trainers.configs import keys
from compat_harness.trainers.configs.file import trainer_type
from compat_harness.trainers.configs.keys import MEMORY, KeyPath, Section
from compat_harness.trainers.configs.translation import Translation

_STEPS_PER_UPDATE = ("hyperparameters", "steps_per_update")
_UPDATES = 6
_FEWEST_STEPS_PER_UPDATE = 10
_MOST_STEPS_PER_UPDATE = 1024


class Shortening:
    """Changes one translated section in place. No value is raised but `max_steps`."""

    def __init__(self, name: str, section: Section, translation: Translation) -> None:
        self._name = name
        self._section = section
        self._translation = translation
        self._kind = trainer_type(section, translation.to_nested)

    def apply(self, steps: int, already_trained: int, agents: int) -> int:
        """Gives the number of steps by which the first update is certain."""
        self._set(("max_steps",), already_trained + steps)
        per_update = min(max(_FEWEST_STEPS_PER_UPDATE, steps // _UPDATES), _MOST_STEPS_PER_UPDATE)
        # A plugin's off-policy trainer has SAC's keys.
        if self._kind == "sac" or (self._kind not in ("ppo", "poca") and self._value(_STEPS_PER_UPDATE) is not None):
            batch, first_update = self._shorten_sac(per_update)
        else:
            first_update = self._cap("hyperparameters.buffer_size", per_update)
            batch = self._cap("hyperparameters.batch_size", first_update)
        # All agents hand in a horizon of steps at once. A trainer that this takes past max_steps never updates.
        horizon = self._cap("time_horizon", min(max(10, steps // 100), max(1, steps // (2 * agents))))
        self._cap("summary_freq", max(100, steps // 10))
        if self._value(MEMORY) not in (None, False):
            self._cap("network_settings.memory.sequence_length", min(batch, horizon))
        if self._section.get("self_play") is not None:
            # A team learns only in its own turn, and the run ends when every behaviour has had its steps.
            self._cap("self_play.team_change", max(1, steps // 2))
            self._cap("self_play.save_steps", max(1, steps // 3))
            self._cap("self_play.swap_steps", max(1, steps // 3))
        # A training thread races with the end of a short run, and a seed would no longer fix the result.
        self._set(("threaded",), False)
        return first_update + agents * (horizon + 1)

    def _shorten_sac(self, per_update: int) -> tuple[int, int]:
        """Returns the batch size and the step of the first update. SAC does not wait for its buffer to fill."""
        memory = float(self._value(("hyperparameters", "buffer_size")) or per_update)
        batch = self._cap("hyperparameters.batch_size", min(per_update, int(memory)))
        wait = self._cap("hyperparameters.buffer_init_steps", per_update)
        wait += self._cap("hyperparameters.steps_per_update", per_update)
        self._cap("hyperparameters.reward_signal_steps_per_update", per_update)
        # Early trainers update only at exact multiples of this, which a step count that jumps may never hit.
        self._cap("hyperparameters.train_interval", 1)
        return batch, max(batch, wait)

    def _cap(self, name: str, limit: int) -> int:
        """Gives the value that is then in force."""
        path = tuple(name.split("."))
        key = keys.of_behavior().find(path)
        assert key is not None
        written = self._value(path)
        value = float(written if written is not None else key.default_for(self._kind) or 0)
        # YAML reads `1e4` as text, with which a trainer cannot count.
        if value > limit or isinstance(written, str):
            self._set(path, int(min(value, limit)))
        return int(min(value, limit))

    def _place(self, path: KeyPath) -> KeyPath:
        return path if self._translation.to_nested else keys.flat_path(path) or path

    def _value(self, path: KeyPath) -> str | float | None:
        value: str | float | None = keys.get(self._section, self._place(path))
        return value

    def _set(self, path: KeyPath, value: int) -> None:
        if self._value(path) != value and not keys.of_behavior().lacking(path, self._translation.version):
            keys.put(self._section, self._place(path), value)
            self._translation.record_shortening(self._name, self._place(path), value)
