"""`fix` on a terminal: a question about one line after another, until the game is valid."""

import sys
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from hamlog.cli import output
from hamlog.cli.output import paint, tell_wrapped
from hamlog.cli.repairs import advice_lines
from hamlog.engine.verdict import validate
from hamlog.messages import Message, message
from hamlog.messages.speaking import words
from hamlog.model.problems import Unreadable
from hamlog.model.strings import shortened
from hamlog.repair.advice import Advice
from hamlog.repair.edits import Edit, Kind
from hamlog.repair.interview import Interview, rules_out
from hamlog.repair.reports import describe
from hamlog.story.scenes import outcome

_LONGEST_QUOTE = 300


class Stopped(Exception):
    """The user has had enough."""


def has_a_keyboard() -> bool:
    return sys.stdin.isatty()


def converse(interview: Interview, keep: Callable[[], None]) -> None:
    """Until the game is valid, or nothing is left to try. `keep` is called after each correction. Raises Stopped."""
    said, before, offered = None, Advice(), False
    while True:
        advice, edits = interview.advice(), interview.copy.edits
        if rules_out(advice, before):
            tell_wrapped(message("fix.paper-wrong"))
            _choose(interview, before)
        elif advice.ask is None or (advice.repairs and not advice.suggestions and not offered):
            tell_wrapped(message("fix.no-questions"))
            offered = not _choose(interview, advice)
            if offered and advice.ask is None:
                return
        else:
            if advice.summary and advice.summary != said:
                tell_wrapped(paint(said := advice.summary, bold=True))
            _ask(interview, advice, advice.ask)
        before = advice if interview.copy.edits == edits else Advice()
        if interview.copy.edits != edits:
            keep()
            verdict = validate(interview.copy.game)
            if verdict.problem is None:
                tell_wrapped(paint(message("fix.valid", outcome=verdict.state and outcome(verdict.state)), "green"))
                return
            line = interview.in_original(verdict.problem.line or 0)
            tell_wrapped(message("fix.next-problem", line=line, why=verdict.problem.said))


def _ask(interview: Interview, advice: Advice, line: int) -> None:
    lines = interview.lines_to_compare(advice, line)
    is_gap = len(lines) > 1
    first, last = (shortened(interview.text(one), _LONGEST_QUOTE) for one in (lines[0], lines[-1]))
    number = interview.in_original(lines[-1])
    tell_wrapped()
    tell_wrapped(
        paint(message("fix.gap" if is_gap else "fix.question", line=number, text=last, above=first), bold=True)
    )
    for number, edits in enumerate(advice.suggestions, 1):
        for place, said in enumerate(_suggested(interview, edits, line)):
            tell_wrapped("     " if place else f"  {number}  ", paint(said, "green"), indent=5)
    tell_wrapped("  ", message("fix.keys"))
    tell_wrapped("  ", paint(message("fix.typing-gap" if is_gap else "fix.typing"), dim=True))
    while True:
        try:
            if _answered(interview, advice, lines, _answer()):
                return
        except Unreadable as error:
            tell_wrapped(paint(error.said, "red"))


def _suggested(interview: Interview, edits: Sequence[Edit], line: int) -> list[Message]:
    if len(edits) == 1 and edits[0].line == line and edits[0].kind != "insert":
        return [message("fix.says" if edits[0].text else "fix.lacks", text=edits[0].text)]
    return [describe(edit) for edit in interview.as_in_original(edits)]


def _answered(interview: Interview, advice: Advice, lines: Sequence[int], answer: str) -> bool:
    """Whether the question is settled. Raises Unreadable for a typed line."""
    if _is(answer, "fix.yes"):
        interview.confirm(*lines)
    elif _is(answer, "fix.illegible"):
        interview.cannot_read(*lines)
    elif _is(answer, "fix.list"):
        _choose(interview, advice)
    elif not answer or _is(answer, "fix.no"):
        tell_wrapped(message("fix.type-it" if answer else "fix.keys"))
        return False
    elif answer.isdecimal():
        if len(answer) > 1 or not 1 <= int(answer) <= len(advice.suggestions):
            raise Unreadable(message("fix.no-such-answer", number=shortened(answer)))
        interview.correct(advice.suggestions[int(answer) - 1])
    else:
        # A dash before more text is a bullet, and part of the line.
        kind: Kind = "delete" if answer == "-" else "insert" if answer[0] == "+" or len(lines) > 1 else "replace"
        if kind != "delete" and not answer.strip("+ "):
            raise Unreadable(message("fix.type-it"))
        interview.correct(interview.typed(lines[-1], kind, answer.removeprefix("+")))
    return True


def _choose(interview: Interview, advice: Advice) -> bool:
    """Offer whole repairs, and say whether one was taken."""
    advice = advice if advice.repairs else interview.advice_against_the_paper()
    renumbered = tuple(replace(one, edits=interview.as_in_original(one.edits)) for one in advice.repairs)
    for row in advice_lines(replace(advice, repairs=renumbered, other_lines=())):
        tell_wrapped(row)
    repairs = {str(number): repair for number, repair in enumerate(advice.repairs, 1)}
    while repairs:
        tell_wrapped(message("fix.which", numbers=tuple(repairs)))
        if (answer := _answer()) in repairs:
            interview.correct(repairs[answer].edits)
        if answer == "0" or answer in repairs:
            return answer != "0"
    return False


def _answer() -> str:
    output.tell("> ", end="")
    try:
        typed = sys.stdin.readline()
    except UnicodeError:
        return ""
    if not typed or _is(typed.strip(), "fix.stop"):
        raise Stopped
    return typed.strip()


def _is(answer: str, kind: str) -> bool:
    return answer.casefold() in words(kind).split()
