"""Training on a user's own corpus, and scoring any pipeline on any gold file."""
