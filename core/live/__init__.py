"""Live feeds: connecting, keeping time, observing, recording, and taking orders."""
