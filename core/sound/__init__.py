"""What the sound of a broadcast says of the crowd."""
