"""What a trace says about the traffic."""
