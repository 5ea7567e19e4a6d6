"""Training the shirt number reader on rendered digits."""
