"""The nouns of the game: cards, events, states and problems, all of them plain data."""
