"""Printable pictures of a map: non-visible zones, one sight line, and the layout sheet."""
