"""A decision as one self-contained page, for the person who signs."""
