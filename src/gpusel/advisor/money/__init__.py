"""Prices, limits, and the one priced candidate and ranker that every command bills with."""
