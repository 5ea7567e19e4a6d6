"""The programme feed as a whole: its files, its index and its highlights."""
