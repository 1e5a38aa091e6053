"""The arithmetic of training. Formulas take one layout, or many at once as arrays."""
