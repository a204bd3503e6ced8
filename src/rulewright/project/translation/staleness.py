"""Finds where a translation has fallen behind its original."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from rulewright.diagnostics import BookError, Report, Span, Text, did_you_mean
from rulewright.project.load import Book
from rulewright.project.locate import MARKDOWN_SUFFIXES
from rulewright.project.translation.files import WORDING
from rulewright.rules.phrases import has_words, pattern_of
from rulewright.rules.rules import Rules
from rulewright.rules.wording import RESULTS, phrases_of, table_section
from rulewright.sources.cache import Cache, key_of

MOST_NAMED = 4
LONGEST_QUOTED = 40

_GIVEN_LABEL = re.compile(r"""(\[\s*|[=!]=\s*)?(?:"([^"]*)"|'([^']*)')""")
_COMMENT = re.compile(r"<!--.*?-->|%%.*?%%", re.DOTALL)
_MINUS = r"(?:(?<![\w)%-])|(?<=[^\W\d]\d)|(?<=[^\W\d]\d\d))[-–−]"
"""As in `-1` and `1d6-1`, but not in `2-5`."""
_FIGURE = re.compile(
    r"\b(?:chance|mean|stdev|value|holds|cell|rows|table|chart|entries|stat_line)\(\s*"
    r"""(?P<formula>(?:(?:"[^"]*"|'[^']*')[\s,]*)+)"""
    rf"|(?:{_MINUS})?\d+(?:[.,\u00a0\u2009\u202f]\d+)*"
)


def phrases_by_section(book: Book, cache: Cache) -> dict[str, list[str]]:
    """All that there is to translate. Call it after the book's outputs have been checked."""
    rules = book.rules
    sections = {name: list(dict.fromkeys(phrases)) for name, phrases in rules.wording.asked.items()}
    for name in rules.grid_ids:
        # A faulty table has its own error.
        with suppress(BookError):
            sections[table_section(name)] = _table_phrases(name, rules, cache)
    return sections | {RESULTS: _labels_given(rules)}


def _table_phrases(name: str, rules: Rules, cache: Cache) -> list[str]:
    key = key_of("phrases", name, rules.version(name))
    return list(cache.remember(key, lambda: phrases_of(rules.original_grid(name))))


def _labels_given(rules: Rules) -> list[str]:
    """The words that mechanics, options and errata print. Keys and comparisons print none."""
    bodies = (mechanic.body.text for mechanic in rules.declared.mechanics.values())
    found = (each for body in bodies for each in _GIVEN_LABEL.findall(body))
    labels = [double or single for used_as_key, double, single in found if not used_as_key]
    for option in (option for option in rules.option_specs.values() if not option.is_dice):
        labels += [v for v in (option.value, *option.values) if isinstance(v, str)]
    labels += [words for claim in rules.errata for words in (claim.says, claim.erratum) if words]
    return list(filter(has_words, dict.fromkeys(labels)))


def check_translation(book: Book, cache: Cache, report: Report) -> None:
    if not (translation := book.location.translation):
        return
    target = "." if book.location.folder == "." else book.id
    command = f"`rulewright translate {target}`"
    start, wording = Span(f"{translation.folder}/{WORDING}"), book.rules.wording
    if not book.files.is_file(start.path):
        report.warn(f"there is no `{start.path}`", book.variant.origin, f"{command} writes it")
        return
    wanted = phrases_by_section(book, cache)
    _check_new_phrases(book, wanted, start, command, report)
    # With other options, the book would have other phrases, and good entries would look old.
    defaults = book.rules.declared.options
    if all(own.value == defaults[name].value for name, own in book.rules.option_specs.items()):
        _check_old_entries(book, wanted, report)
    patterns = {pattern_of(phrase) for phrases in wanted.values() for phrase in phrases}
    entries = [(name, key) for name, own in wording.sections.items() for key in own]
    empty = [k for name, k in entries if pattern_of(k) in patterns and not wording.find(name, k)]
    if empty and not report.errors:
        count = f"{len(empty):,} phrases are" if empty[1:] else "this phrase is"
        hint = "write each translation between the quotes; if it is the same, copy it"
        report.warn(f"{count} not translated yet", empty[0].span, hint)
    _check_chapters(book, command, report)


def _check_new_phrases(
    book: Book, wanted: Mapping[str, Sequence[str]], start: Span, command: str, report: Report
) -> None:
    wording = book.rules.wording
    for section, phrases in wanted.items():
        if new := unlisted(book, section, phrases):
            heading = next((name for name in wording.sections if name == section), None)
            message = f"`{section}` has no translation for {_quoted(new)}"
            span = heading.span if isinstance(heading, Text) else start
            report.warn(
                message, span, f"{command} adds a line for each; until then the original prints"
            )


def unlisted(book: Book, section: str, phrases: Iterable[str]) -> list[str]:
    """The phrases that have neither a translation nor a line that waits for one."""
    wording = book.rules.wording
    waiting = {pattern_of(k) for own in wording.sections.values() for k, v in own.items() if not v}
    return [p for p in phrases if pattern_of(p) not in waiting and not wording.find(section, p)]


def _check_old_entries(book: Book, wanted: Mapping[str, Sequence[str]], report: Report) -> None:
    known = {*map(table_section, book.rules.grid_ids), "book", "screen", "sheet", "characters"}
    # An entry also serves the sections that lack one of their own.
    patterns = {pattern_of(phrase) for phrases in wanted.values() for phrase in phrases}
    for section, entries in book.rules.wording.sections.items():
        if section == RESULTS:
            continue  # A chapter's own formula may give any label.
        if section not in known:
            span = section.span if isinstance(section, Text) else None
            hint = f"if it was renamed, rename it here; {did_you_mean(section, sorted(known))}"
            report.warn(f"the original has no `{section}`", span, hint)
        elif section in wanted:
            new = unlisted(book, section, wanted[section])
            for phrase in (key for key in entries if pattern_of(key) not in patterns):
                hint = f"if it became {_quoted(new, 'or')}, change it here; or else " * bool(new)
                message = f"`{section}` no longer has {_quoted([phrase])}"
                report.warn(message, phrase.span, f"{hint}delete this entry")


def _quoted(phrases: Sequence[str], joiner: str = "and") -> str:
    lines = (" ".join(phrase.split()) for phrase in phrases[:MOST_NAMED])
    names = [f"`{line[:LONGEST_QUOTED]}{'…' * (len(line) > LONGEST_QUOTED)}`" for line in lines]
    names += [f"{len(phrases) - MOST_NAMED:,} more"] * (len(phrases) > MOST_NAMED)
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _check_chapters(book: Book, command: str, report: Report) -> None:
    location, files, encoding = book.location, book.files, book.manifest.encoding
    assert location.translation
    for path in book.original_files(MARKDOWN_SUFFIXES):
        if (own := location.translated(path)) == path:
            hint = f"{command} copies it to {location.translation.folder}/"
            report.warn("this file is not translated, so it prints as it is", Span(path), hint)
        else:
            with report.collecting():
                original, translation = (files.read_text(p, None, encoding) for p in (path, own))
                _check_figures(original, translation, report)
    has_own_list = files.is_file(f"{location.translation.folder}/book.yaml")
    for name in sorted(() if has_own_list else location.translation.names):
        path = posixpath.join(location.translation.folder, name)
        if name.lower().endswith(MARKDOWN_SUFFIXES) and not files.is_file(location.original(path)):
            hint = "name it as its original is, or list it in the translation's own book.yaml"
            report.warn(f"the original has no `{name}`", Span(path), hint)


def _check_figures(original: Text, translation: Text, report: Report) -> None:
    """A chapter's typed numbers and its formulas are copies, and so could drift."""
    figures = _figures_in(original)
    lacking = Counter(key for key, _ in figures) - Counter(k for k, _ in _figures_in(translation))
    if found := [figure for key, figure in figures if key in lacking]:
        names = (_unquoted(figure["formula"] or figure[0]) for figure in found)
        named = _quoted(list(dict.fromkeys(names)))
        message = f"`{translation.source.path}` has {named} less often than this file"
        hint = "bring the translation up to date; keep formulas as they are, and numbers as digits"
        report.warn(message, original.span_at(found[0].start()), hint)


def _figures_in(chapter: str) -> list[tuple[str, re.Match[str]]]:
    """Each with a key that is the same however a language spaces it or marks its decimals."""
    text = _COMMENT.sub(lambda comment: re.sub(r"\S", " ", comment[0]), chapter)
    return [
        ("".join(_unquoted(found["formula"] or re.sub(r"\D", ".", found[0])).split()), found)
        for found in _FIGURE.finditer(text)
    ]


def _unquoted(arguments: str) -> str:
    return re.sub("[\"']", "", arguments).rstrip(", \n")
