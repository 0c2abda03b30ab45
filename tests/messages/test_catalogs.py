"""The catalogs against each other, and against the code that names their entries."""

import ast
import datetime
import errno
import re
from string import Formatter

import pytest
from catalogs import CATALOGS
from helpers import ROOT

from hamlog.messages import LANGUAGES, Message, message, phrases
from hamlog.notation.roles import Role

ENGLISH = CATALOGS["en"]
SUBJECTS = {kind.partition(".")[0] for kind in ENGLISH}
MODULES = {path: ast.parse(path.read_bytes()) for path in (ROOT / "hamlog").rglob("*.py")}
CODE = {path: tree for path, tree in MODULES.items() if path.parent.name not in LANGUAGES}
TEMPLATES = "".join(
    path.read_text(encoding="utf-8") for path in (ROOT / "hamlog").rglob("templates/*.*") if path.suffix != ".png"
)
KIND = re.compile(rf"(?:{'|'.join(SUBJECTS)})\.(?!(?:html|css|js|json|jsonl|toml|xml|py|txt|csv|svg)$)[\w?-]+")


def fields(text):
    return [(field, form) for _, field, form, _ in Formatter().parse(text) if field is not None]


def arguments(text):
    return {field for field, _ in fields(text)}


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def texts(tree):
    return {node.value for node in nodes(tree, ast.Constant) if isinstance(node.value, str)}


def name_of(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_every_kind_with_the_same_arguments(language):
    other = CATALOGS[language]
    assert sorted(ENGLISH.keys() ^ other.keys()) == []
    assert [kind for kind, text in ENGLISH.items() if arguments(text) != arguments(other[kind])] == []


def test_no_key_stands_twice_in_a_catalog():
    for path in MODULES.keys() - CODE.keys():
        for table in nodes(MODULES[path], ast.Dict):
            keys = [key.value for key in table.keys]
            assert [key for key in keys if keys.count(key) > 1] == [], path


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 3])
def test_every_entry_can_be_worded(language, count):
    def example(forms):
        links = {form.partition("@")[0] for form in forms}
        if links & {"and", "or", ",", " ", "·"}:
            return phrases.colors(["red"] * count)
        if any("@" in form for form in forms):
            return phrases.color("red")
        if any(form.startswith("%") and len(form) > 1 for form in forms):
            return datetime.date(2026, 3, 4)
        return "Anna" if "'s" in forms else count

    for kind, text in CATALOGS[language].items():
        found = fields(text)
        given = {field: example([form for other, form in found if other == field]) for field, _ in found}
        assert Message(kind, given).worded(language) or not text, kind


NAMED = set().union(*map(texts, CODE.values()), re.findall(r"""["']([\w.-]+)["']""", TEMPLATES))


def test_the_code_names_only_kinds_that_exist():
    assert sorted(text for text in NAMED - ENGLISH.keys() if KIND.fullmatch(text) and not text.endswith("-")) == []


def test_every_role_has_its_words():
    assert [role for role in Role if f"roles.{role}" not in ENGLISH] == []


def test_no_kind_is_unused():
    # A kind may be put together, as f"roles.{role}", from a word that stands elsewhere in the code.
    beginnings = {text for text in NAMED if text.endswith((".", "-"))}
    endings = {word for text in NAMED for word in text.split()} | {name.lower() for name in errno.errorcode.values()}
    endings |= set(Role)

    def is_named(kind, known):
        rests = [kind.removeprefix(beginning) for beginning in beginnings if kind.startswith(beginning)]
        return kind in known or any(is_named(rest, endings) for rest in rests)

    assert [kind for kind in ENGLISH if not is_named(kind.partition("@")[0], NAMED)] == []


def calls_of_messages(scope):
    """Each call that makes or words a message: its line, the kinds that it may have, and its arguments."""
    styled = {call.args[0]: call.keywords for call in nodes(scope, ast.Call) if name_of(call) == "styled" and call.args}
    assigned = {}
    for node in sorted(nodes(scope, ast.Assign, ast.Call), key=lambda node: node.lineno):
        if isinstance(node, ast.Assign):
            assigned[getattr(node.targets[0], "id", None)] = node.value
        elif name_of(node) in ("message", "words") and node.args:
            given = {keyword.arg for keyword in (*node.keywords, *styled.get(node, ()))}
            if None not in given:
                yield node.lineno, choices(assigned.get(getattr(node.args[0], "id", ""), node.args[0])), given


def choices(node):
    if isinstance(node, ast.IfExp):
        return choices(node.body) + choices(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def test_every_call_passes_the_arguments_that_its_entry_needs():
    wrong = {
        f"{path.name}:{line}: {kind}"
        for path, tree in CODE.items()
        for scope in tree.body
        for line, kinds, given in calls_of_messages(scope)
        for kind in kinds
        if kind not in ENGLISH or not arguments(ENGLISH[kind]) <= given
    }
    assert sorted(wrong) == []


@pytest.mark.parametrize(
    ("said", "english", "german"),
    [
        (message("common.cards", count=1), "1 card", "1 Karte"),
        (message("common.cards", count=1200), "1,200 cards", "1.200 Karten"),
        (message("common.listed", items=()), "nobody", "niemand"),
        (message("common.listed", items=("A", "{b}", "C")), "A, {b} and C", "A, {b} und C"),
        (message("common.verbatim", text=datetime.date(2026, 3, 4)), "2026-03-04", "04.03.2026"),
        (message("common.verbatim", text=14.028), "14.028", "14,028"),
        (message("screen.seen-by", name="Jonas"), "as Jonas saw it", "aus Jonas’ Sicht"),
        (message("screen.seen-by", name="Anna"), "as Anna saw it", "aus Annas Sicht"),
        (phrases.spelled(["yellow", "red", "red"]), "1 yellow and 2 red", "1× Gelb und 2× Rot"),
    ],
)
def test_each_language_has_its_own_plurals_lists_numbers_and_dates(said, english, german):
    assert (str(said), said.worded("de")) == (english, german)
