"""What the user hands in: the match file and its tables."""
