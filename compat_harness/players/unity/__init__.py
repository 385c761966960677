"""Builds a player with the Unity Editor. Tested against a fake Editor only."""
