"""The link that adds a game to the app BG Stats. It is as other programs build it, and not tried on the app."""

import datetime
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from urllib.parse import quote

from hamlog.model.strings import harmless, name_key
from hamlog.season.public import Played

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
_GAME = {
    "name": "Hamsterbacke",
    "sourceGameId": "hamsterbacke",
    "bggId": 162114,
    "highestWins": True,
    "noPoints": False,
}


def links(games: Sequence[Played]) -> Iterator[str]:
    """One for each game. A game keeps its id as the season grows, so that the app can know it again."""
    seen = Counter[str]()
    for game in games:
        what = ascii((game.date, [(line.name, line.score) for line in game.scores]))
        seen[what] += 1
        yield _link(game, blake2b(f"{what}{seen[what]}".encode(), digest_size=8).hexdigest())


def _link(game: Played, play_id: str) -> str:
    # The Android app is said to refuse a link that lacks any field, even an empty one.
    play = {
        "sourceName": "hamlog",
        "sourcePlayId": play_id,
        # The app wants UTC, and a sheet has no time zone. Noon is the same day nearly everywhere.
        "playDate": f"{game.date or datetime.date.today()} 12:00:00",
        "durationMin": 0,
        "location": "",
        "board": "",
        "comments": harmless(game.title or ""),
        "game": _GAME,
        "players": [
            {
                "name": harmless(line.name),
                "sourcePlayerId": harmless(name_key(line.name)),
                "winner": line.name in game.winners,
                "startPlayer": not seat and bool(game.moves),
                "score": line.score,
                "rank": game.place_of(line),
                "role": "",
            }
            for seat, line in enumerate(game.scores)
        ],
    }
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
