"""Which deployment, and why."""
