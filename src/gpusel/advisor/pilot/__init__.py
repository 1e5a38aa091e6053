"""A user's own benchmark results."""
