"""Shortens a long run of like warnings, which would bury the other messages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rulewright.diagnostics import Diagnostic

MOST_OF_A_KIND = 10


def without_repeats(diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """Warnings are alike if they differ only in the names that they quote. Every error stays."""
    counts: Counter[str] = Counter()
    for diagnostic in diagnostics:
        kind = re.sub(r"`[^`]*`", "…", diagnostic.message)
        if diagnostic.severity == "warning":
            counts[kind] += 1
        if diagnostic.severity == "error" or counts[kind] <= MOST_OF_A_KIND:
            yield diagnostic
    for kind, count in counts.items():
        if count > MOST_OF_A_KIND:
            message = f"{count - MOST_OF_A_KIND} more of this kind: {kind}"
            yield Diagnostic(message, hint="add --strict to list them all", severity="warning")
