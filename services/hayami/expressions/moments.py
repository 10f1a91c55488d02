"""A point in time, as far as it is known."""

import datetime
from typing import NamedTuple

from hayami.types.eras import FIRST_YEARS


class Moment(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    time: str | None = None
    lunisolar: bool = False
    era: str | None = None

    def as_date(self) -> datetime.date | None:
        """None unless it is a whole Western date that exists."""
        if self.lunisolar or not (self.year and self.month and self.day) or not self._exists():
            return None
        return datetime.date(self.year, self.month, self.day)

    def _exists(self) -> bool:
        try:
            datetime.date(2000 if self.year is None else self.year, self.month or 1, self.day or 1)
        except ValueError:
            return False
        return True

    def iso(self) -> str | None:
        """None for a day that does not exist, and for a lunisolar one whose Western year is in doubt."""
        year, month, day = self.year, self.month, self.day
        if self.lunisolar:
            # The 11th month starts by 22 December, so only its first days surely precede January.
            late = month is not None and (month, day or 30) > (11, 9)
            return None if year is None or late else f"{year:04}"
        if not self._exists():
            return None
        time = f"T{self.time}" if self.time else ""
        if month is None and year is None:
            return (f"---{day:02}" if day else "") + time or None
        start = f"{year:04}" if year else "-"
        if month is None:
            return start
        return f"{start}-{month:02}-{day:02}{time}" if day else f"{start}-{month:02}"

    def add_months(self, months: int) -> "Moment":
        if self.month is None:
            return self
        carry, month = divmod(self.month - 1 + months, 12)
        return self._replace(year=self.year and self.year + carry, month=month + 1)

    def add_days(self, days: int) -> "Moment":
        """Where the length of the month is unknown, so may the day be."""
        if not days or self.day is None:
            return self
        if (date := self.as_date()) and 1 < date.year < 9999:
            date += datetime.timedelta(days)
            return self._replace(year=date.year, month=date.month, day=date.day)
        if self.month and self.month != 2 and not self.lunisolar and self._exists():
            date = datetime.date(2000, self.month, self.day) + datetime.timedelta(days)
            if (date.month, date.day) != (2, 29):
                return self._replace(month=date.month, day=date.day)
        if 1 <= self.day + days <= 28:
            return self._replace(day=self.day + days)
        return Moment(time=self.time, lunisolar=self.lunisolar)


def western_year(era: str, year: int) -> int | None:
    """Modern eras may run past their end, since forms and plans were dated ahead in them."""
    first = FIRST_YEARS.get(era)
    if first is None or not 1 <= year <= (100 if first >= FIRST_YEARS["明治"] else 36):
        return None
    return first + year - 1
