"""What each half of a revision declares, read from its source without running it."""
