"""Many games added up: standings, ratings and records."""
