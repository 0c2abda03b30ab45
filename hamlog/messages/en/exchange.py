WORDS = {
    "neither": (
        "This is no log, no BG Stats export (.json), no list of BoardGameGeek plays (.xml) and no JSON array of "
        'games, such as [{{"date": "2026-12-20", "Anna": 25, "Ben": 17, "Cem": 9}}]. Write it so, or export it as '
        ".csv."
    ),
    "events-in-an-array": "These are the events of a log, but in one array. A log has one event a line.",
    "not-json": "This is not JSON.",
    "not-xml": "The XML is damaged here, or cut short. Download it again.",
    "document-type": "The XML has a DTD (a DOCTYPE), which hamlog does not read. BoardGameGeek's plays have none.",
    "too-deep": "The file nests deeper than hamlog's limit.",
    "too-many-values": "The file has more values than the limit of {limit:,}.",
    "odd-export": 'This looks like a BG Stats export, but "{path}" is not as the app writes it.',
    "no-plays": "There is no game in this file: it has no play of Hamsterbacke.",
    "no-whole-plays": (
        "There is no game in this file: {count:its one play of Hamsterbacke does not count|none of its # plays of "
        "Hamsterbacke counts}."
    ),
    "not-counted": '"{play}" does not count: {why}.',
    "other-game": "a play of another game",
    "by-setting": "named by --ignore",
    "comment": "a comment on the play",
    "ignored": "the play is marked as ignored for statistics",
    "incomplete": "the play is marked as incomplete",
    "repeated": "the play is listed a second time",
    "no-players": "the play has no players",
    "unknown-player": "the play has a player whom the export does not list",
    "too-few-players": "the play has only {count:# player|# players}",
    "no-scores": "the play has no scores",
    "no-score": "{name} has no score",
    "no-number": '{name:\'s} score "{score}" is no whole number',
    "no-date": '"{text}" is no date, so the game has none.',
    "counted-once": "This entry stands for {count} plays but has the scores of one, so it counts once.",
    "namesakes": (
        "Several players have the same name, so they were numbered: {names:and}. --alias gives them other names."
    ),
    "wrong-rank": "{name} has more points than {other}, but a worse rank. The scores count.",
    "shared-win": "Only {marked:and} {marked:is|are} marked as winning, but {winners:and} are tied and share the win.",
    "passed-over": "passed over: {why}",
    "role": "a play of Hamsterbacke: date, players and scores",
    "telegram": (
        "This is Telegram's JSON export, which hamlog does not read. It reads messages that are copied from "
        "Telegram Desktop into a .txt file."
    ),
    "discord": (
        "This is a JSON export of Discord, which hamlog does not read. It reads DiscordChatExporter's CSV and its "
        "plain text."
    ),
    "in-teams": "it was played in teams",
}
