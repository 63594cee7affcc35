"""Fetching, file formats and splits."""
