"""The loop that joins the board to the logic, and the modes that the player moves between."""
