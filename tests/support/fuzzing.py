"""Fuzzing comes in two lengths: a short run for every day, and a long one marked `slow`."""

import pytest


def short_and_long(short, long):
    """Run a test twice, with these numbers of `examples`."""
    return pytest.mark.parametrize("examples", [short, pytest.param(long, marks=pytest.mark.slow)])
