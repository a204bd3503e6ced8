"""Opens a book's rules without the rest of it, for commands that print no page."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.diagnostics import Report, Text
from rulewright.project.locate import Location
from rulewright.rules.formats import decimal_mark_for
from rulewright.rules.load import load_rules
from rulewright.rules.rules import Rules
from rulewright.sources.files import Files
from rulewright.sources.yaml_text import parse_yaml


def load_rules_only(
    location: Location, options: Mapping[str, str], report: Report, files: Files | None = None
) -> Rules:
    """Load the rules, reading only the manifest's `language`, which sets the decimal mark."""
    files, path, language = files or Files(location.root), location.path("book.yaml"), ""
    if location.only_chapter is None and files.is_file(path):
        manifest = parse_yaml(files.read_text(path))
        language = str(manifest.get(Text("language"), "") if isinstance(manifest, dict) else "")
    return load_rules(files, location.tables_folder, options, report, decimal_mark_for(language))
