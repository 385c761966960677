"""Turns results into one answer for each pair, and writes them for the terminal, for files and for CI."""
