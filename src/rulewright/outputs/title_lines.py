"""Breaks a cover's title into balanced lines, as large as its box allows."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from math import floor

from markupsafe import Markup

from rulewright.context import Context
from rulewright.document.cells import cell_html, cell_text, cell_tree, needs_resolving
from rulewright.document.nodes import Content, plain_text
from rulewright.document.writers.html import HtmlWriter
from rulewright.project.theme_file import CoverTitle
from rulewright.theme.font_metrics import FontMetrics

MOST_WORDS = 11
"""Every way to break this many is tried. A longer title's shortest words are joined first."""
SLACK = 0.98
"""The share of the width that a line may take, since it is not measured by the typesetter."""
GREATEST_RATIO = 1.7
"""Between the sizes of two lines that each fill the width."""
COST_OF_LINE, COST_OF_HANGING_WORD, COST_OF_RAGGEDNESS = 0.87, 0.93, 0.2
"""How much smaller a title may be to save a line, a minor word at a line's end, or ragged lines."""


@dataclass(frozen=True)
class TitleLine:
    html: Markup
    scale: float = 1.0
    """As a share of the title's size."""
    is_minor: bool = False
    """Whether it has only words such as "the" and "of"."""


@dataclass(frozen=True)
class FittedTitle:
    size: float
    """In the cover's em."""
    lines: tuple[TitleLine, ...]


@dataclass(frozen=True)
class _Words:
    html: Markup
    text: str

    def __add__(self, other: _Words) -> _Words:
        return _Words(Markup(" ").join([self.html, other.html]), f"{self.text} {other.text}")


def fit_title(context: Context, title: str, style: CoverTitle) -> FittedTitle:
    """A title that was typed on several lines keeps them."""
    theme = context.theme
    fonts = [theme.files.read_asset(face.path) for face in theme.faces("heading", style.weight)]
    minor_words = context.labels["minor_words"].split()
    fitter = _TitleFitter(
        style, FontMetrics(fonts, style.weight, theme.symbol_fonts()), minor_words
    )
    typed = [line for line in title.splitlines() if line.strip()]
    if len(typed) > 1:
        return fitter.fitted([_Words(cell_html(line), cell_text(line)) for line in typed])
    return fitter.fitted(max(_breakings(_words_of(title)), key=fitter.merit))


def _words_of(title: str) -> list[_Words]:
    tree = cell_tree(title)
    # A link to a chapter has no place on a cover.
    pieces = _split((cell_text(title),) if needs_resolving(tree) else tree)
    words = [_Words(HtmlWriter().write(p), plain_text(p)) for p in pieces if plain_text(p)]
    while len(words) > MOST_WORDS:
        at = min(range(len(words) - 1), key=lambda n: len(words[n].text + words[n + 1].text))
        words[at : at + 2] = [words[at] + words[at + 1]]
    return words or [_Words(cell_html(title), "")]


def _split(content: Content) -> list[Content]:
    """At each space. Emphasis that spans several words is repeated on each."""
    words: list[Content] = [()]
    for item in content:
        pieces: list[Content]
        if isinstance(item, str):
            pieces = [(word,) for word in item.split(" ")]
        else:
            pieces = [(replace(item, children=word),) for word in _split(item.children)]
        words[-1:] = [words[-1] + pieces[0], *pieces[1:]]
    return words


def _breakings(words: Sequence[_Words]) -> Iterator[list[_Words]]:
    for breaks in product((False, True), repeat=len(words) - 1):
        starts = [0, *(n for n, is_break in enumerate(breaks, 1) if is_break), len(words)]
        yield [sum(words[start + 1 : end], words[start]) for start, end in pairwise(starts)]


@dataclass(frozen=True)
class _TitleFitter:
    style: CoverTitle
    metrics: FontMetrics
    minor_words: Collection[str]

    def fitted(self, lines: Sequence[_Words]) -> FittedTitle:
        sizes = self._sizes(lines)
        size = max(sizes)
        return FittedTitle(
            floor(100 * size) / 100,
            tuple(
                TitleLine(line.html, round(own / size, 3), is_minor)
                for line, own, is_minor in zip(lines, sizes, self._minor(lines), strict=True)
            ),
        )

    def merit(self, lines: Sequence[_Words]) -> float:
        """The size of the smallest line that matters, less the costs of this way to break."""
        sized = zip(lines, self._sizes(lines), self._minor(lines), strict=True)
        main = [(line, size) for line, size, is_minor in sized if not is_minor]
        widths = [size * self._width(line) for line, size in main]
        hanging = sum(self._is_minor(line.text.rpartition(" ")[2]) for line, _ in main)
        minor_lines = len(lines) - len(main)
        line_count = len(main) + minor_lines * self.style.minor_words**2
        costs = COST_OF_LINE**line_count * COST_OF_HANGING_WORD**hanging
        balance = (min(widths) / max(widths)) ** COST_OF_RAGGEDNESS
        return float(min(size for _, size in main) * costs * balance)

    def _sizes(self, lines: Sequence[_Words]) -> list[float]:
        style, minor = self.style, self._minor(lines)
        filling = [min(style.largest, SLACK * style.width / self._width(line)) for line in lines]
        least = min(size for size, is_minor in zip(filling, minor, strict=True) if not is_minor)
        most = least * GREATEST_RATIO if style.fill else least
        sizes = [
            min(size, least * style.minor_words if is_minor else most)
            for size, is_minor in zip(filling, minor, strict=True)
        ]
        shrink = min(1, style.height / (style.line_height * sum(sizes)))
        return [size * shrink for size in sizes]

    def _minor(self, lines: Sequence[_Words]) -> list[bool]:
        """Which lines are set small. The last never is."""
        return [self._is_minor(line.text) for line in lines[:-1]] + [False]

    def _is_minor(self, text: str) -> bool:
        has_minor_style = self.style.minor_words < 1
        return has_minor_style and all(word in self.minor_words for word in text.lower().split())

    def _width(self, line: _Words) -> float:
        """In the line's own em."""
        text, metrics = line.text.upper() if self.style.capitals else line.text, self.metrics
        uses_fallback = any(font for font, _ in metrics.runs(text))
        width = metrics.unshaped_width(text) if uses_fallback else metrics.width(text)
        return max(0.1, width + self.style.spacing * len(text))
