"""What the logs of players, trainers, installers and Editors give away."""
