"""The examples of the CommonMark specification give its text and structure.

The specification is other people's writing, so it is read from the file that
`RULEWRIGHT_COMMONMARK` names. Examples are known here by their numbers in version 0.31.2.
"""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from rulewright.document.nodes import NoteEmbed, find
from rulewright.document.writers.html import HtmlWriter
from tests.document.desk import parsed
from tests.support import require_path

EXAMPLE = re.compile(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", re.DOTALL | re.MULTILINE)
# Each is listed under "Differences from GitHub" in docs/chapters.md.
DIFFERENCES = {
    "tabs in code": [1, 2, 3],
    "empty headings": [79],
    "HTML blocks": [
        *range(148, 152), *range(155, 169), *range(172, 181), *range(182, 185), *range(186, 194),
    ],
    "unknown or unclosed tags": [
        21, 31, 203, 346, 478, 479, 493, 496, 526, 538, *range(615, 620), 625, *range(628, 634),
        645, 646,
    ],
    "pictures always have a description": [477],
    "a definition needs an address": [205, 206],
    "no-break spaces": [355],
    "an asterisk that multiplies": [358],
    "Obsidian's links": [550, 561, 592],
    "bare addresses, and which schemes are links": [600, 603, 604, 610, 613, 614],
}  # fmt: skip
DIFFERENT = {number for numbers in DIFFERENCES.values() for number in numbers}
BLOCK_TAG = r"</?(?:p|li|[uo]l|t[a-z]+|h[1-6r]|br|blockquote|pre|div|img)\b[^>]*>"


class Outline(HTMLParser):
    """The text, the tags, and those attributes that Markdown sets."""

    def __init__(self, html):
        super().__init__()
        self.parts, self.in_code = [], False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        kept = {k: unquote(v or "") for k, v in attributes if k in ("href", "src", "alt", "start")}
        self.in_code |= tag == "code"
        self.parts.append(f"<{tag}{''.join(f' {k}={kept[k]}' for k in sorted(kept))}>")

    def handle_startendtag(self, tag, attributes):
        self.handle_starttag(tag, attributes)

    def handle_endtag(self, tag):
        self.in_code &= tag != "code"
        self.parts.append(f"</{tag}>")

    def handle_data(self, data):
        text = data.replace("<", "&lt;")
        self.parts.append(text.replace(" ", "·").replace("\n", "¶") if self.in_code else text)

    def __str__(self):
        text = re.sub("¶+</code></pre>", "</code></pre>", "".join(self.parts))
        # A picture alone in its paragraph is a figure, and its title is its caption.
        text = re.sub(r"<figcaption>.*?</figcaption>", "", text).replace("figure>", "p>")
        return re.sub(rf" *({BLOCK_TAG}) *", r"\1", re.sub(r"[ \t\n]+", " ", text)).strip(" ")


def ours(typed):
    tree = parsed(typed)[0]
    # An embedded note has no HTML until the book around it is known.
    return "" if any(find(tree, NoteEmbed)) else str(Outline(HtmlWriter().write(tree)))


@pytest.fixture(scope="module")
def outcomes():
    """By each example's number: its Markdown, what we make of it, and what is specified."""
    specification = require_path("RULEWRIGHT_COMMONMARK").read_text().replace("→", "\t")
    return {
        number: (typed, ours(typed), str(Outline(html)))
        for number, (typed, html) in enumerate(EXAMPLE.findall(specification), 1)
    }


def test_examples_come_out_as_specified(outcomes):
    assert len(outcomes) > 650
    wrong = {n: each for n, each in outcomes.items() if each[1] != each[2] and n not in DIFFERENT}
    assert wrong == {}


def test_each_listed_difference_is_one(outcomes):
    assert [n for n in sorted(DIFFERENT) if outcomes[n][1] == outcomes[n][2]] == []
