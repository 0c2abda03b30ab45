"""Which club a season's files belong to."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from hamlog.club.settings import FILE_NAME, Settings
from hamlog.formats import known
from hamlog.formats.archives import files_in
from hamlog.formats.club_file import settings_file, settings_for


def club_file_among(paths: Sequence[str]) -> str:
    """Of the hamlog.toml files that apply, the outermost describes the club. With none, it is yet to be written."""
    named = [Path(path) if Path(path).is_dir() else Path(path).parent for path in paths]
    folders = {*named, *(Path(file).parent for file in files_in(paths))}
    files = {Path(file) for folder in folders if (file := settings_file(str(folder / FILE_NAME)))}
    return str(min(files, key=lambda file: (len(file.parts), file), default=named[0] / FILE_NAME))


def club_among(paths: Sequence[str], given: Settings) -> Settings:
    """Raises Unreadable."""
    club = settings_for(club_file_among(paths), given)
    if zipped := [path for path in paths if known.by_name(path) is known.ZIP]:
        from hamlog.formats.zips import club_of

        club = reduce(Settings.with_club, filter(None, map(club_of, zipped)), club)
    return club
