"""A widget that is a list of styled lines, and repaints only the lines that change."""

from itertools import zip_longest

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Canvas(Widget):
    """Textual's general way of rendering text takes several times as long, which is felt when stepping."""

    _lines: tuple[Text, ...] = ()

    def draw(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def redraw(self) -> None:
        old, self._lines = self._lines, tuple(self.draw(*self.size))
        for y, (before, now) in enumerate(zip_longest(old, self._lines)):
            if before != now:
                self.refresh(Region(0, y, self.size.width, 1))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else Text()
        return Strip(line.render(self.app.console)).adjust_cell_length(self.size.width).apply_style(self.rich_style)
