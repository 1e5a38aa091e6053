"""Every file and network read."""
