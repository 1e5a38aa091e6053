"""Frozen, validated descriptions of what a question is about."""
