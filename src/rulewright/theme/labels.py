"""The words that we add to a book, such as "Contents", in the book's language."""

from __future__ import annotations

from functools import lru_cache

from rulewright.diagnostics import Report, Text, did_you_mean, fault
from rulewright.project.load import Book
from rulewright.sources.yaml_text import Mapping, parse_yaml

FOLDER = "templates/labels"


class Labels(dict[str, str]):
    """Each label's text in the book's language, read from the files in `templates/labels`."""

    def __missing__(self, name: str) -> str:
        raise fault(f"unknown label `{name}`", hint=did_you_mean(name, self))


def load_labels(book: Book, report: Report) -> Labels:
    labels = Labels()
    for files in book.files.bundled, book.files:
        for name in files.names(FOLDER):
            labels |= _read_labels(files.read_text(f"{FOLDER}/{name}"), book.manifest.language)
    for label, text in book.manifest.labels.items():
        if label not in labels:
            report.error(f"unknown label `{label}`", label.span, did_you_mean(label, labels))
        labels[str(label)] = str(text)
    return labels


@lru_cache(maxsize=128)
def _read_labels(typed: Text, language: str) -> dict[str, str]:
    """One file's labels, in the nearest language that it has for each."""
    document, labels = parse_yaml(typed), {}
    for label, texts in document.items() if isinstance(document, Mapping) else ():
        choices = texts if isinstance(texts, Mapping) else {}
        for code in language, language.partition("-")[0], "en":
            if isinstance(text := choices.get(Text(code)), Text):
                labels[str(label)] = str(text)
                break
    return labels
