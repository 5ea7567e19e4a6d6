"""The second pass's question: which sightings are one person, and who that is."""
