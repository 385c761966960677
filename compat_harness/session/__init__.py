"""One session between a trainer and its players: running it, watching it and judging it."""
