"""The app itself, which only holds the stylesheet and the first screen."""

from textual.app import App
from textual.screen import Screen
from textual.theme import Theme

_FELT = Theme(
    name="felt",
    primary="#5fa889",
    accent="#ffd479",
    foreground="#e9efe9",
    background="#101a17",
    surface="#17342a",
    panel="#1b2622",
    error="#ff7b72",
    warning="#ffd479",
    success="#8fdc9c",
)


class HamlogApp(App[None]):
    CSS_PATH = "hamlog.tcss"
    ENABLE_COMMAND_PALETTE = False
    TITLE = "hamlog"

    def __init__(self, first: Screen[None]) -> None:
        super().__init__()
        self._first = first
        self.register_theme(_FELT)
        self.theme = _FELT.name

    def get_default_screen(self) -> Screen[None]:
        return self._first
