"""What a club says of itself and its sheets: its settings, who is a player, and answers to questions."""
