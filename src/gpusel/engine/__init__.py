"""The arithmetic. It does no I/O and knows no GPU, vendor or model by name."""
