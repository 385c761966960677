"""The gRPC conversation between a player and a trainer: its schema, the tap, and the rules."""
