"""What one side announces in the handshake."""

from dataclasses import dataclass

from compat_harness.compatibility.versions import ProtocolVersion


@dataclass(frozen=True)
class Hello:
    protocol: ProtocolVersion
    package: str | None = None
    capabilities: tuple[str, ...] = ()
