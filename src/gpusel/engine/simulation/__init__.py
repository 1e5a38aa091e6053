"""A deployment, request by request."""
