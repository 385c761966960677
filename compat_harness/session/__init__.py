"""One session between a trainer and its players: starting both, recording their messages, and the verdict."""
