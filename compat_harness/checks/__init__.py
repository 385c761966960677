"""Each check exercises a pair and gathers evidence."""
