"""Scripts that are launched and never imported. Some run in trainers' environments, so all are Python 3.7."""
