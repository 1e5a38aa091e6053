"""Pure functions over specs. Whatever differs between GPUs or models reaches them as data."""
