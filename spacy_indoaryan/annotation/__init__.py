"""Annotating text of any length as a stream."""

from pathlib import Path

STANDARD_STREAM = Path("-")
