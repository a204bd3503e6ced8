"""A Jinja environment for untrusted books: no access to Python or files, and limits on work."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sized
from fractions import Fraction
from functools import wraps
from types import MappingProxyType
from typing import Any

from jinja2 import BaseLoader, StrictUndefined, nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from rulewright.diagnostics import BookError, Diagnostic, fault
from rulewright.dice.numbers import round_half_away

MAX_NUMBER_BITS = 4096
MAX_WIDTH = 10_000
MAX_CHARACTERS = 32 * 2**20
MAX_CHARACTERS_HANDLED = 8 * MAX_CHARACTERS
ITEM_WEIGHT = 64
"""What an item of a list counts for, in characters."""

_PADDING = {"center", "indent", "batch", "slice", "tojson", "wordwrap", "round"}
_PADDING |= {"ljust", "rjust", "zfill", "expandtabs", "to_bytes"}
_MULTIPLYING = {"replace", "join", "indent", "wordwrap", "translate", "expandtabs", "tojson"}
_FORMATTING = {"format", "format_map"}
_UNSAFE_OR_RANDOM = ("random", "pprint", "urlize")
_PLAIN_DATA = (str, int, float, Fraction, list, tuple, range, dict, MappingProxyType, frozenset)
_METHODS_OF_VIEWS = {"margin_on", "tooltip", "variables"}


class LimitError(BookError):
    """Raised when a render exceeds a limit on steps or size. It must not be tried again."""


def _over_limit(what: str) -> LimitError:
    return LimitError(Diagnostic(what, hint="look for a loop or a macro that never ends"))


class Sandbox(ImmutableSandboxedEnvironment):
    """Counts steps and the size of values. Call `reset_limits` before each render."""

    intercepted_binops = frozenset(["+", "*", "**", "%"])

    def __init__(self, max_steps: int, loader: BaseLoader | None = None, **settings: Any) -> None:
        super().__init__(loader=loader, undefined=StrictUndefined, optimized=False, **settings)
        self._max_steps = max_steps
        self._safe_fields: set[tuple[type, str]] = set()
        self.reset_limits()
        del self.globals["lipsum"]
        self.filters["round"] = _round
        self.filters = {
            name: self._guarded(name, function)
            for name, function in self.filters.items()
            if name not in _UNSAFE_OR_RANDOM
        }
        self.filters |= {"_size_checked": self.size_checked, "_counted": self._counted}

    def reset_limits(self) -> None:
        self._steps = self._handled = 0

    def limited(self, template: nodes.Template) -> nodes.Template:
        """Change a parsed template so that its loops are counted and its values' sizes checked."""
        _Limiter().visit(template)
        return template.set_environment(self)  # type: ignore[return-value]

    def size_checked(self, value: Any) -> Any:
        """Count a value's size against the limit, and return the value."""
        size, pending = 0, [value]
        while pending and size <= MAX_CHARACTERS:
            item = pending.pop()
            if isinstance(item, str | bytes):
                size += len(item)
            elif isinstance(item, int) and item.bit_length() > MAX_NUMBER_BITS:
                raise _over_limit("this number is too large")
            elif isinstance(item, list | tuple | dict):
                size += ITEM_WEIGHT * len(item)
                pending += [*item, *item.values()] if isinstance(item, dict) else item
            elif isinstance(item, range):
                size += ITEM_WEIGHT * len(item)
        self._charge(size)
        return value

    def concat(self, pieces: Iterable[str]) -> str:
        kept, size = [], 0
        for piece in pieces:
            kept.append(piece)
            size += len(piece)
            if size > MAX_CHARACTERS:
                break
        self._charge(size)
        return "".join(kept)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._step()
        # Jinja hands out `str.format` inside a wrapper of its own.
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(owner, str | bytes | int):
            self._check_result_size(function.__name__, [owner, *args, *kwargs.values()])
            return self.size_checked(super().call(context, function, *args, **kwargs))
        return super().call(context, function, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" and isinstance(left, int | Fraction):
            bits = max(left.numerator.bit_length(), left.denominator.bit_length())
            if abs(right) * bits > MAX_NUMBER_BITS:
                raise _over_limit("this power is too large")
        elif operator == "*":
            for items, times in (left, right), (right, left):
                if isinstance(items, Sized) and isinstance(times, int):
                    weight = 1 if isinstance(items, str) else ITEM_WEIGHT
                    self._charge(len(items) * weight * max(times, 0))
        elif operator == "%" and isinstance(left, str | bytes):
            self._check_result_size(
                "format", [left, *(right if isinstance(right, tuple) else [right])]
            )
        result = super().call_binop(context, operator, left, right)
        if isinstance(result, Fraction):
            self.size_checked([result.numerator, result.denominator])
        return self.size_checked(result)

    def getattr(self, obj: Any, attribute: str) -> Any:
        # A long table reads the same few fields thousands of times, so each is checked once.
        if (type(obj), attribute) in self._safe_fields:
            return getattr(obj, attribute)
        value = super().getattr(obj, attribute)
        # A refused attribute comes back as `Undefined`, which is callable too.
        if attribute in getattr(type(obj), "__dataclass_fields__", ()) and not callable(value):
            self._safe_fields.add((type(obj), attribute))
        return value

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # A template's data may lead to a path, a cache or a model, whose methods reach the disk.
        is_plain = isinstance(obj, _PLAIN_DATA) or type(obj).__module__.startswith("jinja2.")
        if callable(value) and not is_plain and attr not in _METHODS_OF_VIEWS:
            return False
        return attr != "encode" and super().is_safe_attribute(obj, attr, value)

    def _step(self) -> None:
        self._steps += 1
        if self._steps > self._max_steps:
            raise _over_limit(f"loops and calls take more than {self._max_steps:,} steps")

    def _charge(self, size: int) -> None:
        self._handled += size
        if size > MAX_CHARACTERS or self._handled > MAX_CHARACTERS_HANDLED:
            raise _over_limit(f"this makes more than {MAX_CHARACTERS // 2**20} MB of text")

    def _counted(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._step()
            yield item

    def _guarded(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        skipped = int(hasattr(function, "jinja_pass_arg"))

        @wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            self._step()
            args = tuple(list(self._counted(a)) if isinstance(a, Iterator) else a for a in args)
            values = [*args[skipped:], *kwargs.values()]
            self._check_result_size(name, self.size_checked(values))
            return self.size_checked(function(*args, **kwargs))

        return guarded

    def _check_result_size(self, name: str, values: list[Any]) -> None:
        """Refuse a call whose result would be huge, before it takes the memory."""
        numbers = [abs(value) for value in values[1:] if isinstance(value, int)]
        widths = numbers if name in _PADDING else []
        if name in _FORMATTING:
            pattern = str(values[0])
            fields = re.findall(r"%(?:\(\w*\))?[-+ #\d.*]*|\{[^}]*", pattern)
            if any("*" in field or "{" in field.lstrip("{") for field in fields):
                raise fault("a format's width must be written in it")
            widths = [int(digits[:9]) for digits in re.findall(r"[1-9]\d*", " ".join(fields))]
            self._charge(sum(widths) + len(fields) * len(str(values[1:])))
        if max(widths, default=0) > MAX_WIDTH:
            raise _over_limit(f"`{name}` is given a size of more than {MAX_WIDTH:,}")
        if name in _MULTIPLYING or (name == "sum" and any(isinstance(v, list) for v in values[1:])):
            sizes = [len(str(v)) if isinstance(v, dict) else _length(v) for v in values]
            if name == "replace" and len(values) > 2:
                sizes = [str(values[0]).count(str(values[1])), *sizes[2:]]
            sizes = sorted([*sizes, *widths])[-2:]
            self._charge(sizes[-1] ** 2 if name == "sum" else math.prod(sizes))


def _length(value: Any) -> int:
    return len(value) if isinstance(value, Sized) else 1


def _round(value: Any, precision: int = 0, method: str = "common") -> int | float:
    """Round halves away from zero. Jinja's own filter would print 62.5 as 62."""
    scale = Fraction(10) ** precision
    directed = {"ceil": math.ceil, "floor": math.floor}.get(method, round_half_away)
    rounded = directed(Fraction(str(value)) * scale) / scale
    return float(rounded) if precision > 0 else int(rounded)


class _Limiter(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = _filtered(node.iter, "_counted")
            # A recursive loop's later rounds do not pass through its iterable.
            if node.recursive:
                step = _filtered(nodes.Const("", lineno=node.lineno), "length")
                node.test = nodes.Or(step, node.test or nodes.Const(True), lineno=node.lineno)
        elif isinstance(node, nodes.Operand | nodes.Test | nodes.Compare):
            field = "node" if isinstance(node, nodes.Test) else "expr"
            setattr(node, field, _filtered(getattr(node, field), "_size_checked"))
        elif isinstance(node, nodes.Concat):
            node.nodes = [_filtered(part, "_size_checked") for part in node.nodes]
        builds = isinstance(node, nodes.Concat | nodes.List | nodes.Dict | nodes.Tuple)
        slices = isinstance(node, nodes.Getitem) and isinstance(node.arg, nodes.Slice)
        if (builds or slices) and getattr(node, "ctx", "load") == "load":
            return _filtered(node, "_size_checked")
        return node


def _filtered(node: nodes.Node, name: str) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)
