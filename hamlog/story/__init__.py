"""A game as scenes, for the terminal, the viewer and the page alike."""
