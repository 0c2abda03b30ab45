"""The tick sheet, and a picture of it as a game: picture to page, page to marks, marks to lines, lines to events."""
