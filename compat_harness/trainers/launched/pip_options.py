"""Prints the options that `pip install` would start with, as JSON. `pip config` leaves out how they combine."""

import json

from pip._internal.commands import create_command
from pip._internal.models.index import PyPI

if __name__ == "__main__":
    options, _ = create_command("install").parse_args([])
    print(json.dumps(dict(vars(options), default_index=PyPI.simple_url), default=str))
