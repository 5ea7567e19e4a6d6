"""Training, evaluation and the match simulator."""
