"""Training and scoring the replay model."""
