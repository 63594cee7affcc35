"""Word lists: one module for each language, and `common` for what they share."""
