"""Files in, values out: models, demos, scenes, C# syntax, builds, logs, timers and the wire's messages."""
