"""Cards that are already owned, and the models that they can serve."""

SENTENCES = {"too_few": "it needs {needed:count card}, and you own {owned:,}"}
