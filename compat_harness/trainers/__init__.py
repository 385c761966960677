"""The Python half: finding trainers, installing them, mending users' environments, configs, and what a run leaves."""
