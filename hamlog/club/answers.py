"""Adding an answer to a club's settings: lists grow, and tables gain keys."""

from collections.abc import Mapping
from typing import Any

import tomlkit


def with_answer(text: str, answer: Mapping[str, Any]) -> str:
    """The text of a hamlog.toml with the answer in it. Its comments, order and line ends stay as they are."""
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = text.replace(newline, "\n")
    document = tomlkit.parse(lines if lines.endswith("\n") or not lines else f"{lines}\n")
    for key, value in answer.items():
        if isinstance(value, Mapping):
            document.setdefault(key, tomlkit.table()).update(value)
        elif not isinstance(value, list | tuple):
            document[key] = value
        elif value:
            _grow(document, key, list(value))
    return tomlkit.dumps(document).replace("\n", newline)


def _grow(document: tomlkit.TOMLDocument, key: str, items: list[Any]) -> None:
    if key not in document:
        document[key] = tomlkit.aot() if isinstance(items[0], Mapping) else tomlkit.array()
    listed: Any = document[key]
    for item in items:
        if item not in listed.unwrap():
            listed.append(_entry(item) if isinstance(listed, tomlkit.items.AoT) else _inline(item))


def _entry(fields: Mapping[str, Any]) -> Any:
    entry = tomlkit.table()
    entry.update({key: _inline(value) for key, value in fields.items()})
    # Or the next entry would follow it without a gap.
    return entry.add(tomlkit.nl())


def _inline(value: Any) -> Any:
    """As it is written after an equals sign. Left alone, tomlkit would give each seat a heading of its own."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], Mapping))
    return value
