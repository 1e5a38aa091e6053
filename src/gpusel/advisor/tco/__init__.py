"""Owning against committing and renting."""
