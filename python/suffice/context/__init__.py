"""A fit with the rows on which it is examined."""
