"""`mlagents-learn` for an environment of the user's, whose own script may belong to another Python."""

if __name__ == "__main__":
    from mlagents.trainers.learn import main

    main()
