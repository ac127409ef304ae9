"""From the firmware's source to the files that go on a board."""
