"""Reads ML-Agents revisions. Nothing here writes to the user's repository."""
