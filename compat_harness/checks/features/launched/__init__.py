"""Scripts that run as processes of their own, in Python 3.7 syntax. They are never imported."""
