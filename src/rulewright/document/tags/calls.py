"""A call of one of our functions in a chapter, as plain data with its place in the file."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from jinja2 import Undefined

from rulewright.diagnostics import Source, Span, Text, did_you_mean, fault
from rulewright.document.tags.rule_functions import PrintedValue
from rulewright.document.tokens import restore

BLOCK_EMBEDS = ("table", "chart", "entries", "page_break", "column_break")
INLINE_EMBEDS = ("ref", "room", "stat_line", "dice", "die", "term", "index", "define")
_LINES_OF_A_CALL = 30


@dataclass(frozen=True)
class JinjaCall:
    name: str
    args: list[Any]
    kwargs: dict[str, Any]
    path: str
    line: int
    column: int

    def span(self, sources: Mapping[str, Source]) -> Span:
        return sources[self.path].span(self.line, self.column)

    def __str__(self) -> str:
        words = [*map(repr, self.args), *(f"{k}={v!r}" for k, v in self.kwargs.items())]
        return f"{self.name}({', '.join(words)})"

    def run(self, function: Callable[..., Any], sources: Mapping[str, Source]) -> Any:
        """Call `function`, with each string as a `Text` that points into the chapter."""
        source = sources[self.path]
        args = [self._placed(value, source) for value in self.args]
        kwargs = {name: self._placed(value, source) for name, value in self.kwargs.items()}
        try:
            return function(*args, **kwargs)
        except TypeError:
            self._check_arguments(function, source)
            raise

    def _check_arguments(self, function: Callable[..., Any], source: Source) -> None:
        signature = inspect.signature(function)
        try:
            signature.bind(*self.args, **self.kwargs)
        except TypeError as error:
            names = [name for name, p in signature.parameters.items() if p.kind != p.VAR_KEYWORD]
            unknown = next((name for name in self.kwargs if name not in names), None)
            hint = did_you_mean(unknown, names) if unknown and "unexpected" in str(error) else None
            raise fault(
                f"`{self.name}`: {error}",
                source.span(self.line, self.column),
                hint or f"write `{self.name}({', '.join(names)})`",
            ) from error

    def _placed(self, value: Any, source: Source) -> Any:
        """An argument with each string as a `Text`, found by searching the call's source."""
        if isinstance(value, list):
            return [self._placed(item, source) for item in value]
        if isinstance(value, dict):
            return {self._placed(k, source): self._placed(v, source) for k, v in value.items()}
        if not isinstance(value, str):
            return value
        start = self.column - 1
        opening = value.partition("\n")[0]
        lines = source.lines[self.line - 1 : self.line + _LINES_OF_A_CALL]
        for number, line in enumerate(lines, self.line):
            end = line.find("}}", start)
            for quote in "\"'":
                closing = quote if opening == value else ""
                found = line.find(quote + opening + closing, start)
                if found >= 0 and not 0 <= end < found:
                    return Text(value, source, number, found + 2)
            if end >= 0:
                break
            start = 0
        return Text(value, source, self.line, self.column)


def as_data(value: Any, exact: bool) -> Any:
    """An argument as JSON data. With `exact`, a `PrintedValue` keeps its number beside its text."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if isinstance(value, PrintedValue) and exact:
        number = None if value.number is None else str(value.number)
        return {"text": value.original, "number": number}
    if isinstance(value, str):
        return restore(str(value))
    if isinstance(value, Mapping):
        return {str(name): as_data(item, exact) for name, item in value.items()}
    if value is None or isinstance(value, int | float):
        return value
    return [as_data(item, exact) for item in value]
