def is_leap(year: int) -> bool:
    if year % 100 == 0:
        return year % 400 == 0
    return year % 4 == 0


def leap_years(span: tuple[int, int]) -> list[int]:
    first, last = span
    if first > last:
        raise ValueError(f"{first} comes after {last}")
    return [year for year in range(first, last + 1) if is_leap(year)]
