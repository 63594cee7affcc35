"""Building and scoring the model behind `lookup`."""
