"""Readers for the files that people hold. They run nothing, and refuse a bad file with a SetupError."""
