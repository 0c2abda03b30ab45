"""Charts for a terminal: lines in Braille dots, and bars where there is just one row for each series."""

from collections.abc import Sequence

# A Braille character is two dots wide and four high. These are its bits, by row and column.
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_BRAILLE = 0x2800
# Without the full block, which would touch the row above.
_BARS = "▁▂▃▄▅▆▇"


def bars(values: Sequence[float], low: float, high: float, width: int) -> str:
    shown = (values[round(column * (len(values) - 1) / max(1, width - 1))] for column in range(width))
    return "".join(_BARS[round((value - low) / ((high - low) or 1) * (len(_BARS) - 1))] for value in shown)


def plot(
    series: Sequence[Sequence[float]], low: float, high: float, width: int, height: int
) -> list[list[tuple[str, int | None]]]:
    """Rows of characters, each with the index of the series that shows in it."""
    bits = [[0] * width for _ in range(height)]
    owners: list[list[int | None]] = [[None] * width for _ in range(height)]
    for index, values in enumerate(series):
        previous = None
        for x in range(2 * width if values else 0):
            place = x * (len(values) - 1) / max(1, 2 * width - 1)
            left, right = values[int(place)], values[min(int(place) + 1, len(values) - 1)]
            y = round((high - left - (right - left) * (place % 1)) / ((high - low) or 1) * (4 * height - 1))
            # Fill the rise from the last dot, so that a steep line stays a line.
            for dot in range(min(y, previous + 1), max(y, previous - 1) + 1) if previous is not None else [y]:
                row, column = dot // 4, x // 2
                kept = bits[row][column] if owners[row][column] == index else 0
                bits[row][column], owners[row][column] = kept | _DOTS[dot % 4][x % 2], index
            previous = y
    return [
        [(chr(_BRAILLE + dots) if dots else " ", owner) for dots, owner in zip(*row, strict=True)]
        for row in zip(bits, owners, strict=True)
    ]
