"""The dataflow of a live match, which drops frames where a recorded one would wait."""
