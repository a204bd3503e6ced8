"""A scratch project to write, build and inspect."""

import io
import os
import shutil
import textwrap
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest

from rulewright.cli.main import main

REPOSITORY = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, path, content):
        """Text is dedented; bytes are written as they are."""
        place = self.root / path
        place.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        place.write_bytes(content)
        return place

    def run(self, *words):
        out, err = io.StringIO(), io.StringIO()
        with chdir(self.root), redirect_stdout(out), redirect_stderr(err):
            status = main([str(word) for word in words])
        return Outcome(status, out.getvalue(), err.getvalue())

    def build(self, *words):
        """Build, and insist on no error and no warning."""
        outcome = self.run("build", "--strict", "--jobs", "1", *words)
        assert outcome.status == 0, outcome.err
        return outcome


def page_texts(pdf):
    """Each page's text, with white space folded and words hyphenated at a line's end rejoined."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    marks = ("\ufffe", "\x02", "\u2010\r\n")
    for mark in marks:
        texts = [text.replace(mark, "") for text in texts]
    return [" ".join(text.split()) for text in texts]


def require_program(name):
    """A program's path. Without it the test skips, except in CI, where it fails."""
    if path := shutil.which(name):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"`{name}` is not on the PATH")
