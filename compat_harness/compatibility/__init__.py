"""The catalogue of releases, and the one rule for what works with what."""
