"""Readers of what Python source declares. Each raises Unreadable for a form that it does not know."""
