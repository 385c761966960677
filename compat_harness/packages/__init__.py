"""The C# half: finding a package by name or in a Unity project, downloading it and unpacking it."""
