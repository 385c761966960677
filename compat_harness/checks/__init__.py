"""Each check exercises a pair and gathers evidence. `table` lists them."""
