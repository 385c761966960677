"""Reads files and manifests from folders, commits and remote repositories. It never changes a user's files."""
