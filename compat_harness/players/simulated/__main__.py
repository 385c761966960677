"""`python -m compat_harness.players.simulated SPEC.json [the player's arguments]`"""

import sys
import traceback
from pathlib import Path

from compat_harness.players.simulated.academy import Academy
from compat_harness.players.simulated.spec import Spec

try:
    Academy(Spec.from_json(Path(sys.argv[1]).read_text(encoding="utf-8"))).run(sys.argv[2:])
except Exception:
    # The diagnosis table knows this sentence, so our own fault is never blamed on the pair.
    sys.exit(f"{traceback.format_exc()}The simulated player cannot follow this revision.")
