"""spaCy pipes and their registered architectures."""
