"""The colors of the cards and of the players."""

from hamlog.model.cards import Card

# Face and ink, the same in a terminal, the viewer and the web page. With any more green in it, a terminal
# with 256 colors would show the red as orange.
PAINT: dict[Card, tuple[str, str]] = {
    "light_green": ("#a5dc62", "#14210a"),
    "dark_green": ("#1f7a3d", "#ffffff"),
    "light_blue": ("#8fd3f7", "#0a1d2b"),
    "dark_blue": ("#2a52c2", "#ffffff"),
    "yellow": ("#f8dc45", "#292200"),
    "orange": ("#f7962b", "#2b1600"),
    "red": ("#d91f26", "#ffffff"),
    "?": ("#565c66", "#ffffff"),
}

# On a dark ground, and the same hues on paper. A game needs five, and a season's chart all.
PLAYER_PAINT = ("#ff8fb1", "#4fd1c5", "#b9a0ff", "#f2b263", "#74b8ff", "#b0d962", "#e896f2", "#cfa98f")
PLAYER_INK = ("#d6336c", "#0b8a86", "#7048e8", "#c76a00", "#1c74d0", "#5c8a0d", "#a938b8", "#8a5a3c")
