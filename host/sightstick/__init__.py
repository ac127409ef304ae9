"""Sightstick's Python API."""
