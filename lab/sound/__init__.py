"""Training and scoring the sound model."""
