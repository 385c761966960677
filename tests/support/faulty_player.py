"""The program behind `players.make`. It runs in the trainer's folder, so it can also spoil what is left there."""

import json
import os
import signal
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from compat_harness.players.simulated.academy import Academy
from compat_harness.players.simulated.endings import Quit
from compat_harness.players.simulated.spec import Spec

HERE = Path(sys.argv[0]).absolute().parent
FAULTY_EXCHANGE = 10
# More than the harness can read before a short session is over.
CHATTER_LINES = 300_000
# Fills the small file system of a test, and does no harm to a real disk.
FILLER_PAGES = 4096


def note(**facts):
    with (HERE / "launches.jsonl").open("a") as notes:
        notes.write(json.dumps({"at": time.time(), **facts}) + "\n")


def our_trainer():
    """The trainer that launched this player, and the worker between them. The player's parent is the launcher."""
    _, worker, trainer, *_ = psutil.Process().parents()
    assert trainer.cwd() == str(Path.cwd()), "Only the processes of this run may be harmed."
    return trainer, worker


class Faulty(Academy):
    fault = None
    exchanges = 0

    def exchange(self, output, status=200):
        self.exchanges += 1
        if self.exchanges == 3 and self.fault == "no-agents":
            time.sleep(600)
        if self.exchanges == FAULTY_EXCHANGE and self.fault:
            note(fault=self.fault)
            self.misbehave()
        if self.fault == "loses-done-flag":
            for behavior in (output or {}).get("rl_output", {}).get("agentInfos", ()):
                for report in behavior["value"]["value"]:
                    report["done"] = False
        return super().exchange(output, status)

    def misbehave(self):
        if self.fault == "crash" or (self.fault == "crash-once" and not (HERE / "crashed").exists()):
            (HERE / "crashed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        elif self.fault == "killed-for-memory":
            (HERE / "vmstat").write_text("oom_kill 8\n")
            os.kill(os.getpid(), signal.SIGKILL)
        elif self.fault == "exit-0":
            os._exit(0)
        elif self.fault in ("stall", "stubborn"):
            time.sleep(600)
        elif self.fault == "goodbye":
            super().exchange(None, 400)
            raise Quit("Goodbye.")
        elif self.fault == "kill-trainer":
            our_trainer()[0].kill()
        elif self.fault == "kill-worker":
            our_trainer()[1].kill()
        elif self.fault == "fill-disk":
            with suppress(OSError), Path("filler").open("wb", buffering=0) as filler:
                for _ in range(FILLER_PAGES):
                    filler.write(bytes(4096))
        elif self.fault == "suspend-harness":
            our_trainer()[0].parent().parent().suspend()
        elif self.fault == "no-graphics":
            print("GraphicsDeviceType is Null. This will likely crash when trying to render.", flush=True)
            os.kill(os.getpid(), signal.SIGABRT)
        elif self.fault == "throws-after-chatter":
            print("A line of the game's own.\n" * CHATTER_LINES)
            print("ArgumentException: No such action.\n  at Unity.MLAgents.Agent.AgentStep ()\n", flush=True)
        elif self.fault == "garbage":
            self._call(b"\xff" * 16)


def spoil_model(fault):
    for model in [*Path().glob("*/*/*.nn"), *Path().glob("*/*/*.onnx")]:
        content = model.read_bytes()
        middle = len(content) // 2
        if fault == "delete-model":
            model.unlink()
        elif fault == "truncate-model":
            model.write_bytes(content[:-100])
        elif fault == "stale-model":
            os.utime(model, (1e9, 1e9))
        elif fault == "nan-model":
            # One of the four alignments meets a weight's own.
            poison = b"".join(struct.pack("<f", float("nan")) + b"\0" for _ in range(4))
            model.write_bytes(content[:middle] + poison + content[middle + len(poison) :])
        elif fault == "swap-model":
            model.write_bytes((HERE / f"other{model.suffix}").read_bytes())


def run_model(spec, fault):
    """What ModelOverrider does: run the model alone, and leave a gauge in the timers if it was used."""
    words = sys.argv
    name = spec.behaviors[0].name
    if "--mlagents-override-model-directory" in words:
        folder = words[words.index("--mlagents-override-model-directory") + 1]
        model = Path(folder, f"{name}.{words[words.index('--mlagents-override-model-extension') + 1]}")
    else:
        model = Path(words[words.index("--mlagents-override-model") + 2])
    if fault == "rejects-model" or not model.is_file():
        sys.exit(f"Couldn't load model file {model}")
    gauge = f"{'' if fault == 'ignores-model' else 'Override_'}{name}.CumulativeReward"
    timers = HERE / f"{Path(words[0]).stem}_Data/ML-Agents/Timers/{name}_timers.json"
    timers.parent.mkdir(parents=True, exist_ok=True)
    timers.write_text(json.dumps({"gauges": {gauge: {"value": 1.0}}}))


def main(spec_text, fault):
    spec = Spec.from_json(spec_text)
    pids = [os.getpid()]
    if fault == "stubborn":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        # A helper in a session of its own, whose parent has gone: the hardest kind to find again.
        daemon = "import os, time\nif pid := os.fork(): print(pid)\nelse: os.close(1); os.setsid(); time.sleep(600)"
        pids.append(int(subprocess.check_output([sys.executable, "-c", daemon])))
        pids += [process.pid for process in (*our_trainer(), psutil.Process().parent())]
    note(pids=pids, arguments=sys.argv[1:])
    if any(word.startswith("--mlagents-override-model") for word in sys.argv):
        return run_model(spec, fault)
    if fault == "exit-at-start":
        sys.exit(3)
    if fault == "never-connect":
        time.sleep(600)
    academy = Faulty(spec)
    academy.fault = fault
    academy.run(sys.argv[1:])
    spoil_model(fault)
    return sys.exit(9 if fault == "crash-on-quit" else 0)
