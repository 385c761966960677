"""Installs trainers, and knows how to ask each one for a run."""
