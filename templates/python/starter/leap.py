def is_leap(year: int) -> bool:
    """Whether the year has a 29 February."""
    raise NotImplementedError("TODO: say whether the year is a leap year")


def leap_years(span: tuple[int, int]) -> list[int]:
    """The leap years from the span's first year to its last, both included."""
    raise NotImplementedError("TODO: list the leap years")
