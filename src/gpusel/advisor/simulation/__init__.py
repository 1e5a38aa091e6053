"""Runs of the simulator: for `simulate`, and to confirm a fleet."""
