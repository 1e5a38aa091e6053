"""What the published training runs support."""
