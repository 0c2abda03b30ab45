"""What other programs export: BG Stats, BoardGameGeek, and tables as JSON."""
