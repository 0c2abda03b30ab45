"""Files for people without Python: the web page of a game, and blank sheets."""
