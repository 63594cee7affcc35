"""Subword vectors."""
