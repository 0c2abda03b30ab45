"""A table's columns, each with its label and with what it holds."""

from collections import Counter

from msgspec import Struct

from hamlog.club.people import People
from hamlog.club.settings import Settings
from hamlog.notation.labels import read_label
from hamlog.notation.names import bare_name, split_names
from hamlog.notation.roles import Role
from hamlog.sheets.blocks import TableBlock
from hamlog.sheets.looks import Look, look

# So many different cells show what a column holds.
_SAMPLE = 200


class Column(Struct, frozen=True):
    index: int
    head: str
    role: Role | None
    # The rest of its label: "Anna" in "Anna score".
    owner: str
    # Its first filled cells, and how the different ones look.
    texts: list[str]
    looks: Counter[Look]
    # The head is a known name, and most cells are.
    is_named: bool
    holds_names: bool

    @property
    def may_hold_scores(self) -> bool:
        return bool(self.looks[Look.SCORE] or self.looks[Look.TYPO])

    def mostly(self, *looks: Look) -> bool:
        return 2 * sum(self.looks[one] for one in looks) > self.looks.total()

    def is_labelled(self, *roles: Role) -> bool:
        return self.role in roles and not self.owner


def columns_of(block: TableBlock, people: People, settings: Settings) -> list[Column]:
    """Those that are not set to be ignored."""
    columns = []
    for index in range(block.width):
        head = block.header.text(index)
        texts = [text for row in block.rows if index < len(row.texts) and (text := row.texts[index])][:_SAMPLE]
        looks = Counter[Look](one for one in map(look, texts) if one is not Look.NOTHING)
        words = [text for text in texts[:20] if look(text) is Look.WORDS]
        names = sum(people.seems_a_name(bare_name((split_names(text[:200]) or [""])[0])) for text in words)
        is_named = people.seems_a_name(bare_name(head))
        label = read_label(head)
        role, owner = (None, head) if people.lists(bare_name(head)) else (label.role, label.owner)
        if (head or texts) and not settings.ignores(head):
            holds_names = 2 * names >= min(looks.total(), 20) > 0
            columns.append(Column(index, head, role, owner, texts, looks, is_named and not role, holds_names))
    return columns
