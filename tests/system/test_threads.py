"""numpy crashes if it cannot start a thread, so in the harness it starts none."""

import os
import subprocess
import sys

from tests.support.players import ROOT

SCRIPT = """
import contextlib, psutil
from compat_harness.cli import main
with contextlib.suppress(SystemExit):
    main()
import numpy
print(psutil.Process().num_threads())
"""


def test_numpy_starts_no_thread():
    variables = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT, "--version"], cwd=ROOT, env=variables, text=True)
    assert printed.splitlines()[-1] == "1"
