"""A guided test of each part of a stick, which names the likely wrong wire or module."""
