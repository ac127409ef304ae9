"""A simulated table, hand and chips, on which the firmware runs unchanged."""
