"""From the names of pairs to their results: resolving, running, asking the catalogue, and finding the fault."""
