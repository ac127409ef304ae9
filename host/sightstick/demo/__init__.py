"""A short game on the simulated stick, shown in the terminal."""
