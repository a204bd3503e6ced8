"""A small book to write chapters into, and to render without laying out pages."""

import io
import re
from dataclasses import dataclass

from PIL import Image

from rulewright.context import open_context
from rulewright.diagnostics import Report, Text
from rulewright.document.box_kinds import BoxKinds
from rulewright.document.manuscript import Manuscript
from rulewright.document.markdown.parse import parse
from rulewright.document.prose import Prose
from rulewright.document.settings import Settings
from rulewright.document.tags.expansion import as_typed
from rulewright.document.writers.html import HtmlWriter
from rulewright.project.load import load_book
from rulewright.project.locate import locate
from rulewright.sources.cache import Cache

RULES = """
options:
  target: {default: 8}
tables:
  weapons:
    title: Weapons
    columns: {weapon: text, damage: dice, cost: number, notes: text}
    rows:
      - [Dagger, d4, 5, "*Thrown*"]
      - [Sword, d8, 15, "See [parrying](a.md#parry)"]
derived:
  odds:
    title: Chance of {{ value("target") }}
    rows: {bonus: 0..2}
    cell: chance(2d6 + bonus >= target)
    format: percent
claims:
  - {formula: mean(2d6), equals: 7.5, erratum: Half a point high.}
"""


def png(width=4, height=3):
    data = io.BytesIO()
    Image.new("1", (width, height)).save(data, "PNG")
    return data.getvalue()


class _NotesInPlace(HtmlWriter):
    def footnote(self, node):
        return f'<span class="footnote">{self.inner(node.children)}</span>'


def html_of(chapter):
    return str(_NotesInPlace().write(chapter.body))


def bare(html):
    """HTML without source lines or the white space between blocks."""
    html = re.sub(r' data-at="[^"]*"', "", str(html)).replace("&#39;", "'").replace("&#34;", '"')
    block = (
        r"</?(?:p|[uod]l|d[dt]|li|h\d|div|aside|figure|pre|table|t[hrd]\w*|tbody|caption)\b[^>]*>"
    )
    return re.sub(rf"\n*({block})\n*", r"\1", html).strip()


def parsed(markdown):
    """A text's tree and diagnostics, with no book around it and its quotes left straight."""
    text = Text.whole(markdown, "a.md")
    settings = Settings(
        gm=False, has_gm_copy=False, quotes="", kinds=BoxKinds(), marked="", keep_lines=False
    )
    tree, messages = parse(as_typed(text, 0), markdown, settings, Cache())
    return tree, messages.found


@dataclass
class Rendered:
    manuscript: Manuscript
    report: Report

    @property
    def html(self):
        return "".join(bare(html_of(chapter)) for chapter in self.manuscript.chapters)

    @property
    def titles(self):
        return [chapter.title for chapter in self.manuscript.chapters]

    @property
    def faults(self):
        return [(d.span.line, d.span.column, d.message) for d in self.report]

    def clean(self):
        assert [str(diagnostic) for diagnostic in self.report] == []
        return self

    def only(self, severity="error"):
        assert [d.severity for d in self.report] == [severity], [str(d) for d in self.report]
        return next(iter(self.report))


class Desk:
    def __init__(self, project):
        self.project = project
        self.manifest("")
        project.write("tables/game/rules.yaml", RULES)

    def manifest(self, more):
        variants = "variants: {gm: {gm: true}, gritty: {set: {target: 10}}}"
        self.write("book.yaml", f"title: Game\n{variants}\n{more}")

    def write(self, name, content):
        return self.project.write(f"content/game/{name}", content)

    def prose(self, variant=None, cache=None, target="game"):
        self.report = Report()
        book = load_book(locate(target, self.project.root), self.report, None, variant)
        return Prose(open_context(book, self.report, cache=cache))

    def render(self, entries=None, **settings):
        prose = self.prose(**settings)
        manuscript = prose.manuscript(entries and [Text(entry) for entry in entries])
        html = "".join(map(html_of, manuscript.chapters))
        ids = re.findall(r' id="([^"]*)"', html) + [c.id for c in manuscript.chapters]
        assert len(ids) == len(set(ids))
        assert set(re.findall(r' href="#([^"]*)"', html)) <= set(ids)
        return Rendered(manuscript, self.report)

    def chapter(self, body, **settings):
        """`body` starts on line 2, under the chapter's heading."""
        self.write("a.md", f"# A\n{body}\n".encode())
        return self.render(**settings)

    def html(self, body, **settings):
        return self.chapter(body, **settings).clean().html
