"""The work behind each command that is more than one pair."""
