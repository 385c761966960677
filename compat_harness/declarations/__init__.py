"""What a trainer's or a package's source declares, such as its protocol, read without running it."""
