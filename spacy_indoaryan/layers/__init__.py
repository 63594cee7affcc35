"""Thinc layers, each with its backward pass."""
