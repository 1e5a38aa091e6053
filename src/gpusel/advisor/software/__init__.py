"""Whether a user's software runs on each GPU."""
