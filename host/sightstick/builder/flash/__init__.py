"""Installing the firmware on a board."""
