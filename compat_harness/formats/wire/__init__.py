"""The protocol's messages: their schema, the handshake, and what they say of a behaviour."""
