"""One deployment: where it fits, how fast it is, and the traffic that it serves."""
