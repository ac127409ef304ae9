"""The table page: a local web server over the map editor, the stick and the naval game."""
