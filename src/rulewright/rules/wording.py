"""A translation's words for the phrases of a book's tables and YAML files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

from rulewright.diagnostics import Text
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.names import identifier
from rulewright.rules.phrases import figures_in, has_words, pattern_of, with_figures, with_mark

Entries = Mapping[Text, Text]
"""Each phrase with its translation, which is empty until it has been written."""

RESULTS = "results"
"""The section for the labels that formulas and options give."""


def table_section(name: str) -> str:
    return f"table {name}"


class Wording:
    """With no `sections` it is the original's, and changes nothing."""

    def __init__(
        self,
        sections: Mapping[str, Entries] | None = None,
        old_mark: str = ".",
        decimal_mark: str = ".",
    ) -> None:
        self.is_translation, self.sections = sections is not None, sections or {}
        self.old_mark, self.decimal_mark = old_mark, decimal_mark
        self.asked: dict[str, list[str]] = defaultdict(list)
        """For each section but the tables', the phrases that were looked up."""

    @cached_property
    def _written(self) -> dict[tuple[str | None, str], list[tuple[Text, Text]]]:
        """By section and pattern. Under `None` are those of all the sections."""
        written = defaultdict(list)
        for section in sorted(self.sections, key=lambda name: name != RESULTS):
            for phrase, translation in self.sections[section].items():
                for scope in (section, None) if translation else ():
                    written[scope, pattern_of(phrase)].append((phrase, translation))
        return dict(written)

    @cached_property
    def _names(self) -> dict[str, str]:
        pairs = (pair for entries in self.sections.values() for pair in entries.items())
        return {identifier(phrase): translation for phrase, translation in pairs if translation}

    def printed_name(self, name: str) -> str:
        """What the original's name for a row or a field has become."""
        return self._names.get(identifier(name), name)

    def find(
        self, section: str, phrase: str, convert: Callable[[str], str] | None = None
    ) -> Text | None:
        """A phrase that its own section leaves empty takes its translation from any other."""
        pattern, figures = pattern_of(phrase), figures_in(phrase)
        for scope in section, None:
            entries = self._written.get((scope, pattern), ())
            # Some languages have one word for 2 dice and another for 5.
            for key, translation in sorted(entries, key=lambda e: figures_in(e[0]) != figures):
                if (filled := with_figures(translation, key, phrase, convert)) is not None:
                    return translation.with_value(filled)
        return None

    def printed(self, text: str, section: str = RESULTS, value: Fraction | None = None) -> str:
        """A cell or a result in the translation's words, and with its decimal mark."""
        if not self.is_translation:
            return text
        convert = partial(with_mark, old=self.old_mark, new=self.decimal_mark, value=value)
        return self.find(section, text, convert) or convert(text)

    def typed(self, text: str, section: str) -> Text:
        """A title, a label or a paragraph of a YAML file, where `1.1` may be no decimal."""
        text = text if isinstance(text, Text) else Text(text)
        self.ask(text, section)
        return (self.is_translation and self.find(section, text)) or text

    def ask(self, text: str, section: str) -> None:
        """Note a phrase that is there to be translated."""
        if self.is_translation and has_words(text):
            self.asked[section].append(str(text))

    def cell(self, cell: Cell, section: str = RESULTS) -> Cell:
        value = cell.value if isinstance(cell.value, Fraction) else None
        text = self.printed(cell.text, section, value)
        return cell if text == cell.text else replace(cell, text=text, original=cell.text)

    def grid(self, grid: Grid) -> Grid:
        """Its values stay as they are, and its rows and columns answer to their old names too."""
        if not self.is_translation:
            return grid
        section = table_section(grid.id)
        words, cell = partial(self.printed, section=section), partial(self.cell, section=section)

        def column(own: Column) -> Column:
            label, group, heading = words(own.label), words(own.group), own.heading
            return replace(
                own, label=label, group=group, heading=heading and cell(heading), original=own
            )

        return replace(
            grid,
            title=words(grid.title),
            columns=tuple(map(column, grid.columns)),
            rows=tuple(tuple(map(cell, row)) for row in grid.rows),
            notes=tuple(map(words, grid.notes)),
            symbols=tuple((words(symbol), words(meaning)) for symbol, meaning in grid.symbols),
        )


def phrases_of(grid: Grid) -> list[str]:
    """All that there is to translate in a table, in reading order."""

    def texts() -> Iterator[str]:
        yield grid.title
        for column in grid.columns:
            # We translate this heading ourselves.
            is_ours = column.label == "Chance" and (grid.roll or grid.derived)
            yield from (column.group, "" if is_ours else column.label)
        yield from (cell.text for row in grid.rows for cell in row)
        yield from (text for pair in grid.symbols for text in pair)
        yield from grid.notes

    return list(filter(has_words, dict.fromkeys(map(str, texts()))))
