"""Reads a translation's folder: its wording, and its own settings."""

from __future__ import annotations

import posixpath
from dataclasses import replace

from rulewright.diagnostics import Report, Span, Text, fault
from rulewright.project.locate import Location, TranslatedFiles
from rulewright.project.manifest import Manifest
from rulewright.project.translation.documents import merged, translated_document
from rulewright.rules.formats import decimal_mark_for
from rulewright.rules.phrases import unmatched_figures
from rulewright.rules.wording import Entries, Wording
from rulewright.sources.files import Files
from rulewright.sources.gm_marks import gm_mark_error
from rulewright.sources.schema import validate
from rulewright.sources.spreadsheet import SPREADSHEET_SUFFIXES
from rulewright.sources.yaml_text import YAML_SUFFIXES, Mapping, Node, parse_yaml

WORDING = "wording.yaml"
MANIFEST = "book.yaml"
_NOT_COPIED = (*YAML_SUFFIXES, *SPREADSHEET_SUFFIXES)
"""These hold figures and formulas, so a translation may not have its own. A screen holds none."""
_TAKES_MARKS = ("book", "screen", "sheet")


def translated_location(
    location: Location, manifest: Manifest, language: str, files: Files, report: Report
) -> Location:
    folder = location.translation_folder(language)
    screen = manifest.outputs.screen.file if manifest.outputs.screen else ""
    names = set()
    for path in files.walk(folder):
        name = posixpath.relpath(path, folder)
        if name == screen or not name.lower().endswith(_NOT_COPIED):
            names.add(name)
        elif name not in (WORDING, MANIFEST):
            hint = f"delete it, and translate its words in {WORDING}"
            report.error("a translation uses the original's copy of this file", Span(path), hint)
    return replace(location, translation=TranslatedFiles(folder, frozenset(names)))


def read_wording(
    location: Location, manifest: Manifest, language: str, files: Files, report: Report
) -> Wording:
    """An entry that has an error is left out, so that it cannot print a wrong figure."""
    path = f"{location.translation_folder(language)}/{WORDING}"
    sections: dict[str, Entries] = {}
    with report.collecting():
        document = parse_yaml(files.read_text(path)) if files.is_file(path) else ""
        for name, entries in _pairs(document, "sections, such as `table weapons:`"):
            with report.collecting():
                pairs = _pairs(entries, "lines such as `Sword: Schwert`")
                sections[name] = {k: _checked(name, k, node, report) for k, node in pairs}
    return Wording(sections, decimal_mark_for(manifest.language), decimal_mark_for(language))


def _pairs(node: Node | str, expected: str) -> list[tuple[Text, Node]]:
    if node and not isinstance(node, Mapping):
        has_odd_space = isinstance(node, str) and ":\N{NO-BREAK SPACE}" in node
        hint = "type an ordinary space after the colon" if has_odd_space else "indent each phrase"
        raise fault(f"expected {expected}", getattr(node, "span", None), hint)
    return list(node.items()) if isinstance(node, Mapping) else []


def _checked(section: str, phrase: Text, translation: Node, report: Report) -> Text:
    if not isinstance(translation, Text):
        report.error("a translation must be text", translation.span, "put all of it in quotes")
        return phrase.with_value("")
    lacking, added = unmatched_figures(phrase, translation) if translation else ([], [])
    if lacking or added:
        message = f"lacks the original's `{lacking[0]}`" if lacking else f"adds `{added[0]}`"
        hint = "keep every number, tag and link as it is; they follow the original by themselves"
        report.error(f"this translation {message}", translation.span, hint)
    elif section not in _TAKES_MARKS and (leak := gm_mark_error(translation)):
        report.add(leak)
    else:
        return translation
    return phrase.with_value("")


def translated_manifest(
    location: Location, language: str, wording: Wording, files: Files, report: Report
) -> Manifest:
    """The original's in the translation's words, under the translation's own `book.yaml`."""
    original = parse_yaml(files.read_text(location.path(MANIFEST)))
    document = translated_document(original, wording, "book")
    assert isinstance(document, Mapping)
    document.pop(Text("isbn"), None)  # It names one edition.
    document[Text("language")] = Text(language)
    if files.is_file(path := f"{location.translation_folder(language)}/{MANIFEST}"):
        own = parse_yaml(files.read_text(path))
        for key, _ in _pairs(own, "settings, such as `title: …`"):
            if key in ("variants", "language"):
                raise fault(
                    f"a translation cannot set `{key}`", key.span, "the original's book.yaml does"
                )
        document = merged(document, own)
    return validate(Manifest, document, report)
