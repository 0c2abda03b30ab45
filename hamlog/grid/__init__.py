"""Text, Markdown, CSV and workbooks as rows of cells. Nothing here knows the game."""
