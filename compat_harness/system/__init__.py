"""General plumbing: processes, ports, the cache, downloads, logs, platforms, secrets, text, YAML and protobuf."""
