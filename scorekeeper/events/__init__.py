"""Draws, brackets, leaderboards and prizes: pure Python, with no web and no SQL."""
