"""The parts of a date, as arithmetic on seconds since 1970."""

from functools import cached_property
from typing import Any

import numpy as np

from suffice.encoding.values import Value, where


class Calendar:
    """What pandas' ``dt`` gives, for the Gregorian calendar in UTC."""

    def __init__(self, seconds: Value) -> None:
        self._days = seconds // 86400
        self.hour, self.minute = seconds // 3600 % 24, seconds // 60 % 60
        self.day_of_week = self.dayofweek = self.weekday = (
            self._days + 3
        ) % 7  # 1970 began on a Thursday

    @cached_property
    def year(self) -> Any:
        # The mean length of a year places the day within one year of its own.
        near = (self._days / 365.2425) // 1 + 1970
        return near + (self._days >= _first_day(near + 1)) - (self._days < _first_day(near))

    @cached_property
    def dayofyear(self) -> Any:
        return self._days - _first_day(self.year) + 1

    @property
    def day_of_year(self) -> Any:
        return self.dayofyear

    @property
    def month(self) -> Any:
        return self._in_leap_year.rank(_MONTH_STARTS)

    @property
    def day(self) -> Any:
        return self._in_leap_year - (self.month - 1).lookup(_MONTH_STARTS)[0] + 1

    @property
    def quarter(self) -> Any:
        return (self.month + 2) // 3

    @cached_property
    def _in_leap_year(self) -> Any:
        """The day of the year that this date would be, were there a 29 February."""
        short = 366 - (_first_day(self.year + 1) - _first_day(self.year))
        return where(self.dayofyear > 59, self.dayofyear + short, self.dayofyear)


_MONTH_STARTS = np.cumsum([1, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30])


def _first_day(year: Any) -> Any:
    past = year - 1
    return 365 * past + past // 4 - past // 100 + past // 400 - 719162
