"""A player for `players.script` that never sets the done flag."""

import sys

from compat_harness.players.simulated.academy import Academy
from compat_harness.players.simulated.spec import Spec


class Forgetful(Academy):
    def exchange(self, output, status=200):
        for behavior in (output or {}).get("rl_output", {}).get("agentInfos", []):
            for report in behavior["value"]["value"]:
                report.pop("done", None)
        return super().exchange(output, status)


def main(spec_text):
    Forgetful(Spec.from_json(spec_text)).run(sys.argv[1:])
