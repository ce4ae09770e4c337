"""Keeps score for real games of Spades and Sheepshead."""
