"""One replica: where it fits, and how fast it is."""
