"""Naval sighting, after Larry Bond's rules: the odds, and whole games."""
