"""Measures each speed and memory target as a ratio, with both sides in one run."""
