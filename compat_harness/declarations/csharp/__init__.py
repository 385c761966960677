"""Readers of what C# source declares. Each raises Unreadable for a form that it does not know."""
