"""`python -m compat_harness.players.simulated SPEC.json [the player's arguments]`"""

import sys
import traceback
from pathlib import Path

from compat_harness.players.simulated.academy import Academy
from compat_harness.players.simulated.spec import Spec

try:
    Academy(Spec.from_json(Path(sys.argv[1]).read_text(encoding="utf-8"))).run(sys.argv[2:])
except Exception:
    # The provider's `own_limit` matches this sentence, so a bug of ours is never blamed on the pair.
    sys.exit(f"{traceback.format_exc()}The simulated player cannot follow this revision.")
