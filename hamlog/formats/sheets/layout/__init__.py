"""Pass 2: cut a tab into tables and lines, and give every column, row and line its role. See `cutting.lay_out`."""
