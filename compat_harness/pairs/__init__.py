"""One pair: sets it up, runs its checks, and makes a result of each."""
