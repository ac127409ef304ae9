"""Runs at power-on."""
