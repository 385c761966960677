"""The kinds of player. Each has a provider, and `table` lists them."""
