"""Finding the slips in a broken game, and mending them in the user's own words."""
