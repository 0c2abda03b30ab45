"""The examples of the README and the docs, run as they are written."""

import doctest
import re
import shlex
import shutil

import pytest
from helpers import ROOT, SAMPLES, write
from typer.main import get_command

import hamlog
from hamlog.cli.app import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
COMMANDS = get_command(app).commands


def flags_of(command):
    return {flag for parameter in COMMANDS[command].params for flag in parameter.opts if flag.startswith("--")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_work_and_the_links_lead_somewhere(cli, page):
    shutil.copytree(SAMPLES, "sample_logs")
    text = page.read_text(encoding="utf-8")
    for file, language, body in BLOCK.findall(text):
        if file:
            write(file, body)
        for line, expected in re.findall(r"^\$ hamlog (.*)\n((?:[^$].*\n)*)", body, re.MULTILINE):
            run = cli(*shlex.split(line))
            assert doctest.OutputChecker().check_output(expected, run.out + run.err, doctest.ELLIPSIS), (
                run.out + run.err
            )
        # These need a terminal or take long, so they are only parsed.
        for line in re.findall(r"^hamlog (.*)", body if language == "sh" else "", re.MULTILINE):
            command, *arguments = shlex.split(line, comments=True)
            COMMANDS[command].make_context(command, arguments)
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    assert [link for link in re.findall(r"\]\(([^)#]+)", text) if not (page.parent / link).exists()] == []


def test_every_flag_and_public_name_is_documented():
    commands = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    api = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [word for command in COMMANDS for word in (f"`{command}", *flags_of(command)) if word not in commands] == []
    assert [name for name in hamlog.__all__ if f"`{name}" not in api] == []
