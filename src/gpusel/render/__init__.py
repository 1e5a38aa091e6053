"""The answer type and its forms."""
