"""Checks the brackets of a book's style sheet, which could swallow the sheets joined after it."""

from __future__ import annotations

from rulewright.diagnostics import Span, Text, fault

MAX_DEPTH = 30


def check_brackets(css: Text) -> None:
    import tinycss2

    def refuse(cause: str, line: int) -> Exception:
        return fault(f"this CSS rule cannot be read: {cause}", Span(css.source.path, line))

    # If anything is left open, the semicolon ends up inside it.
    tokens = tinycss2.parse_component_value_list(f"{css}\n;")
    if tokens[-1] != ";":
        raise refuse("a bracket or a comment is never closed", tokens[-1].source_line)
    for _ in range(MAX_DEPTH):
        inside = (getattr(each, "content", getattr(each, "arguments", ())) for each in tokens)
        tokens = [token for content in inside for token in content]
    if tokens:
        raise refuse(f"its brackets are over {MAX_DEPTH} deep", tokens[0].source_line)
