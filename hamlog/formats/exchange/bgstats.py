"""The plays of a BG Stats export. Only the fields named here are decoded, so its owner's address never is."""

import re
from collections.abc import Iterable, Iterator, Mapping

import msgspec
from msgspec import Raw, Struct

from hamlog.formats.exchange.plays import ANONYMOUS, Play, PlaySeat, told_apart
from hamlog.grid.rows import MAX_ROWS, TOO_MANY_ROWS
from hamlog.messages import Message, message
from hamlog.model.problems import Unreadable
from hamlog.notation.cells import clean, number_in

_INCOMPLETE = re.compile(r'"incomplete"\s*:\s*(?:1|true)', re.IGNORECASE)

# Versions of the app differ in whether these are numbers, text or null.
_Loose = str | int | float | None


class _NameEntry(Struct, rename="camel"):
    id: _Loose = None
    name: str | None = None
    is_anonymous: bool | int | None = False


class _GameEntry(Struct, rename="camel"):
    id: _Loose = None
    name: str | None = None
    bgg_name: str | None = None
    bgg_id: _Loose = None


class _ScoreEntry(Struct, rename="camel"):
    player_ref_id: _Loose = None
    anonymous_name: str | None = None
    score: _Loose = None
    winner: bool | int | None = False
    rank: _Loose = None
    start_player: bool | int | None = False
    start_position: _Loose = None
    seat_order: _Loose = None
    team: _Loose = None


class _PlayEntry(Struct, rename="camel"):
    game_ref_id: _Loose = None
    location_ref_id: _Loose = None
    play_date: str | None = None
    entry_date: str | None = None
    ignored: bool | int | None = False
    incomplete: bool | int | None = False
    uses_teams: bool | int | None = False
    meta_data: str | None = None
    comments: str | None = None
    player_scores: list[_ScoreEntry] | None = None


class _Lists(Struct):
    players: list[_NameEntry]
    games: list[_GameEntry]
    locations: list[_NameEntry] | None = None


def bgstats_plays(data: bytes, plays: Iterable[tuple[int, Raw]]) -> Iterator[Play]:
    """`plays` are the items of the export's list of that name, each with its line."""
    try:
        lists = msgspec.json.decode(data, type=_Lists)
    except msgspec.ValidationError as error:
        raise Unreadable(_odd(error)) from None
    players = {_text(player.id): player for player in lists.players}
    # Two of one name stay two, also where they never meet in a play.
    own = {key: _text(player.name) for key, player in players.items() if not player.is_anonymous}
    names = dict(zip(own, told_apart(own.values()), strict=True))
    games = {_text(game.id): game for game in lists.games}
    locations = {_text(place.id): _text(place.name) for place in lists.locations or ()}
    decoder, rows = msgspec.json.Decoder(_PlayEntry), 0
    for index, (line, raw) in enumerate(plays):
        try:
            play = decoder.decode(raw)
        except msgspec.ValidationError as error:
            raise Unreadable(_odd(error, f"plays[{index}]"), line) from None
        game = games.get(_text(play.game_ref_id), _GameEntry(name="?"))
        scores = play.player_scores or []
        if (rows := rows + 1 + len(scores)) > MAX_ROWS:
            raise Unreadable(TOO_MANY_ROWS, line)
        yield Play(
            line=line,
            titles=(_text(game.name), _text(game.bgg_name)),
            bgg_id=_text(game.bgg_id),
            when=_text(play.play_date),
            entered=(_text(play.entry_date), index),
            seats=tuple(_seat(score, players, names) for score in scores),
            location=locations.get(_text(play.location_ref_id), ""),
            comments=play.comments or "",
            excluded=_why_excluded(play, all(_text(score.player_ref_id) in players for score in scores)),
        )


def _seat(score: _ScoreEntry, players: Mapping[str, _NameEntry], names: Mapping[str, str]) -> PlaySeat:
    player = players.get(key := _text(score.player_ref_id), _NameEntry(name="?"))
    name = (_text(score.anonymous_name) if player.is_anonymous else _text(player.name)) or ANONYMOUS
    position = _text(score.start_position) or _text(score.seat_order)
    rank = number_in(_text(score.rank)) or 0
    return PlaySeat(
        name,
        _text(score.score),
        bool(score.winner),
        position,
        bool(score.start_player),
        rank,
        names.get(key, "").strip(),
    )


def _why_excluded(play: _PlayEntry, knows_players: bool) -> Message | None:
    if play.ignored:
        return message("exchange.ignored")
    if play.incomplete or _INCOMPLETE.search(play.meta_data or ""):
        return message("exchange.incomplete")
    teams = [team for score in play.player_scores or () if (team := _text(score.team)) not in ("", "0")]
    if play.uses_teams or len(set(teams)) < len(teams):
        return message("exchange.in-teams")
    return None if knows_players else message("exchange.unknown-player")


def _text(value: _Loose) -> str:
    return "" if value is None else clean(str(value))


def _odd(error: msgspec.ValidationError, within: str = "") -> Message:
    path = str(error).partition(" - at `$")[2].rstrip("`")
    return message("exchange.odd-export", path=(within + path).lstrip("."))
