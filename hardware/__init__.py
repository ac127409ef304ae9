"""The physical stick as code: parts, wiring, printed solids and power. Run `python -m hardware`."""
