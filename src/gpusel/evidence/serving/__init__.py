"""What the published serving measurements support."""
