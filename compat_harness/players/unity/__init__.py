"""The Unity player: finds an Editor, builds in a copy of the project, and runs models. Tested with a fake Editor."""
