"""Imported first: at Python's own thresholds, collecting garbage is a quarter of the work."""

import gc

gc.set_threshold(50_000, 50, 100)
