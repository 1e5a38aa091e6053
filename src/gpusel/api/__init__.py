"""The public functions: names in, answers out."""
