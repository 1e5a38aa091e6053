"""What each command's answer shows."""
