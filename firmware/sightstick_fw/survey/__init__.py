"""Makes a map from shots at the marker. Points are complex numbers, in mm on the table."""
