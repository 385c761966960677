"""This machine's NVIDIA GPU, as its driver reports it."""

import os
import re
import shutil
from dataclasses import dataclass
from functools import cache

from compat_harness.system import process

VISIBLE = "CUDA_VISIBLE_DEVICES"


@dataclass(frozen=True)
class Gpu:
    name: str
    # Its compute capability, which says what kernels it runs.
    major: int
    minor: int


def first() -> Gpu | None:
    """None if there is none, or if CUDA programs are told to use none."""
    program = shutil.which("nvidia-smi")
    return _ask(program) if program and os.environ.get(VISIBLE) not in ("", "-1") else None


@cache
def _ask(program: str) -> Gpu | None:
    listing = process.output_of([program, "--query-gpu=name,compute_cap", "--format=csv,noheader"])
    found = re.match(r"(.+), *(\d+)\.(\d+)", listing or "")
    return Gpu(found[1], int(found[2]), int(found[3])) if found else None
