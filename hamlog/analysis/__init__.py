"""What can be learned from games: their story, repairs, standings, bots and reviews."""
