"""Measurements, the constants fitted to them, and how far predictions can be trusted."""
