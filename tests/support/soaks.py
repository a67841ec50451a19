import pytest


def soak(*values):
    """A case of a parametrized test that is left to `pytest -m soak`."""
    return pytest.param(*values, marks=pytest.mark.soak)
