"""Follows a method of an agent's script, with the values that its scene holds, to see what it writes and uses.

Nothing is compiled or run. Whatever the source does not settle widens the count, and never narrows it.
"""
