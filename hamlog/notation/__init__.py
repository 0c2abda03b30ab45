"""Moves, cards, names, figures and dates as people write them, in both directions."""
