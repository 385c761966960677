"""The machine: processes, the cache, logs, ports, and what differs between platforms."""
