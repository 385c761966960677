"""A user's Unity project, read once into a `Project`: its files, own packages, behaviours, features and runs."""
