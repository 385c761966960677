"""The gRPC messages: the tap that forwards them, their record and rules, and a listener that plays the trainer."""
