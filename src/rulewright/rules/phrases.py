"""Splits a phrase into its words, which are translated, and its figures, which never are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from rulewright.rules.formats import THIN_SPACE
from rulewright.sources.gm_marks import GM_BOX

_NUMERAL = r"\d+(?:[.,]\d+|[\u00a0\u2009\u202f]\d{3}(?!\d))*"
_FIGURE = re.compile(
    r"\]\([^()\s]*\)"  # A link's address.
    # A tag, unless it holds words to translate.
    r"|\{\{(?!\s*(?:[\"']|(?:ref|term|index|define|dice|die)\s*\()).*?\}\}|\{%.*?%\}"
    rf"|{GM_BOX}"
    rf"|(?:[+−]|(?<![^\W\d])(?<!\d)-|(?<=d\d)-|(?<=d\d\d)-)?(?P<numeral>{_NUMERAL})|[¼-¾⅐-⅞]",
    re.DOTALL,
)
_WITH_MARK = {
    ".": re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d+"),
    ",": re.compile(r"\d{1,3}(?:[.\u00a0\u2009\u202f]\d{3})+(?:,\d+)?|\d+,\d+"),
}
_FILE_NAME = re.compile(r"\S+\.(?:png|jpe?g|gif|webp|svg)|#[0-9a-f]{3,6}", re.IGNORECASE)


def pattern_of(phrase: str) -> str:
    """The same for phrases that differ only in their figures, or in where their lines break."""
    return " ".join(_FIGURE.sub("\0", phrase).split())


def has_words(phrase: str) -> bool:
    return any(map(str.isalpha, pattern_of(phrase))) and not _FILE_NAME.fullmatch(phrase.strip())


def figures_in(phrase: str) -> list[str]:
    return [found[0] for found in _FIGURE.finditer(phrase)]


def _identity(figure: str) -> str:
    """The same however a language writes it: `-1,5` and `−1.5`."""
    if figure[0] in "{]":
        return "".join(figure.split())
    return re.sub(r"[.,\s]+", ".", figure.replace("−", "-"))


def unmatched_figures(original: str, translation: str) -> tuple[list[str], list[str]]:
    """Those that the translation lacks, and those that it adds."""
    before, after = figures_in(original), figures_in(translation)

    def surplus(own: list[str], other: list[str]) -> list[str]:
        extra = Counter(map(_identity, own)) - Counter(map(_identity, other))
        return list(dict.fromkeys(figure for figure in own if _identity(figure) in extra))

    return surplus(before, after), surplus(after, before)


def with_figures(
    translation: str, original: str, current: str, convert: Callable[[str], str] | None
) -> str | None:
    """The translation of `original`, given the figures that the phrase has in `current`.

    Without `convert`, a figure that has not changed stays as the translator wrote it. The result
    is `None` if two figures were alike and no longer are, since either could go in either place.
    """
    now: dict[str, str] = {}
    for old, new in zip(figures_in(original), figures_in(current), strict=True):
        if _identity(now.setdefault(_identity(old), new)) != _identity(new):
            return None

    def filled(found: re.Match[str]) -> str:
        new = now[_identity(found[0])]
        if convert:
            return convert(new)
        return found[0] if _identity(new) == _identity(found[0]) else new

    return _FIGURE.sub(filled, translation)


def with_mark(text: str, old: str, new: str, value: Fraction | None = None) -> str:
    """Rewrite each number from one decimal mark to another.

    A table may have a mark of its own, so a cell's `value` overrules `old`.
    """

    def rewritten(found: re.Match[str]) -> str:
        numeral = found["numeral"] or ""
        marks = [mark for mark in _WITH_MARK if _WITH_MARK[mark].fullmatch(numeral)]
        telling = [m for m in marks if value and _read(numeral, m) / abs(value) in (1, 100)]
        mark = next(iter(telling), old)
        if mark not in marks or mark == new:
            return found[0]
        whole, _, fraction = numeral.partition(mark)
        whole = re.sub(r"\D", "," if new == "." else THIN_SPACE, whole)
        return found[0].replace(numeral, f"{whole}{new}{fraction}" if fraction else whole)

    return _FIGURE.sub(rewritten, text)


def _read(numeral: str, mark: str) -> Fraction:
    return Fraction(re.sub(rf"[^\d{mark}]", "", numeral).replace(",", "."))
