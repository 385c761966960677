"""The C# half: finding a package by its name, downloading it and unpacking it."""
