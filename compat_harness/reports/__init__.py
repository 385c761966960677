"""Renders results, and nothing else."""
