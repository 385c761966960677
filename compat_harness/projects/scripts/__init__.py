"""What the names in a project's scripts mean, as far as declarations show it. Nothing is compiled."""
