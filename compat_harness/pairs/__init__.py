"""From the names of pairs to a report: resolving, running, explaining and blaming."""
