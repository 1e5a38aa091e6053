"""The time that serving takes: one step, then requests under load."""
