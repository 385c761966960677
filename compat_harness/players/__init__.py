"""Three kinds of player behind one small protocol."""
