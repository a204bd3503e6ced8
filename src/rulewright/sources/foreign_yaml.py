"""Reads YAML that was written for another tool, whose tags and anchors are not ours to refuse."""

from __future__ import annotations

from typing import Any

import yaml

from rulewright.diagnostics import Span, fault
from rulewright.sources.yaml_errors import QUOTE_IT
from rulewright.sources.yaml_text import MAX_DEPTH, MAX_NODES

YES, NO = ("true", "yes", "on"), ("false", "no", "off")


def read_foreign_yaml(text: str, subject: str, path: str = "") -> dict[str, Any]:
    """Every value is text, a list or a mapping. `subject` names the text in an error."""
    try:
        if _is_too_large(text):
            raise fault(f"{subject} is too large, or nested too deep", Span(path, 1))
        found = yaml.load(text, yaml.CBaseLoader) or {}
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        span = Span(path, mark.line + 1 if mark else 1)
        raise fault(f"{subject} is not valid YAML: {problem}", span, QUOTE_IT) from error
    if not isinstance(found, dict):
        raise fault(f"{subject} has no fields", Span(path, 1), "write each as `name: value`")
    return found


def _is_too_large(text: str) -> bool:
    """With its aliases written out."""
    count, sizes = 0, {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = count - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 50
        is_value = isinstance(event, yaml.AliasEvent | yaml.ScalarEvent)
        count += sizes.get(getattr(event, "anchor", None), 1) if is_value else 1
        if count > MAX_NODES or len(opened) > MAX_DEPTH:
            return True
    return False
