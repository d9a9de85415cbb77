"""A fit with the rows on which it is examined: what tests, intervals and plots start from."""

from suffice.context.context import Context

__all__ = ["Context"]
