"""Validates parsed YAML against a model, and reports each error at the line where it was typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    InstanceOf,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import ErrorDetails

from rulewright.diagnostics import BookError, Diagnostic, Report, Span, Text, did_you_mean
from rulewright.sources.gm_marks import gm_mark_error
from rulewright.sources.yaml_errors import QUOTE_IT, SPACE_AFTER_COLON, SPACE_AFTER_DASH
from rulewright.sources.yaml_text import Mapping, Node, Sequence

_EXPECTED = {
    "string_type": "text",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "float_parsing": "a number",
    "float_type": "a number",
    "bool_parsing": "`true` or `false`",
    "bool_type": "`true` or `false`",
    "list_type": "a list",
    "tuple_type": "a list",
    "dict_type": "`key: value` pairs",
    "model_type": "`key: value` pairs",
}
_MISSPELLING_CUTOFF = 0.85
"""An unknown key this similar to a known one is taken for a misspelling, not a misplaced key."""
_IS_MARKDOWN = object()

Markdown = Annotated[Text, _IS_MARKDOWN]
"""Text that is read as a chapter is, and so may contain GM marks."""
OptionalMarkdown = Annotated[Text | None, _IS_MARKDOWN]


class Model(BaseModel):
    """A frozen part of a YAML file. A field's docstring is its line of help in editors.

    Type a field as `Text` to keep its position. In a validator, raise `ValueError` with the
    message, and optionally the hint as a second argument. Tell models in a union apart with a
    discriminator: trying each in turn would report the keys that the others do not know.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    origin: SkipJsonSchema[InstanceOf[Span] | None] = Field(default=None, repr=False, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _take_known_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if isinstance(data, Text) and not data:
            return {"origin": data.span}
        if not isinstance(data, Mapping) or not isinstance(info.context, Report):
            return data
        known = [f.alias or name for name, f in cls.model_fields.items() if name != "origin"]
        for key in data:
            if key not in known:
                hint = _hint_for_key(key, data[key], cls, known)
                info.context.error(f"unknown key `{key}`", key.span, hint)
        return {str(key): data[key] for key in data if key in known} | {"origin": data.span}


def _hint_for_key(key: Text, value: Node, model: type[Model], known: list[str]) -> str | None:
    if ":" in key and key.partition(":")[0] in known:
        return SPACE_AFTER_COLON
    if value == "" and "{" in key.span.excerpt:
        return "inside `{ }` a comma ends a value: put the whole value in quotes"
    is_misspelt = get_close_matches(key, known, cutoff=_MISSPELLING_CUTOFF)
    spellings = () if is_misspelt else (_nested_spelling(key, model, depth) for depth in (1, 2))
    nested = " or ".join(f"`{spelling}`" for spelling in spellings if spelling)
    return f"it goes further in: {nested}" if nested else did_you_mean(key, known)


def _nested_spelling(key: str, model: type[Model], depth: int) -> str | None:
    """How to write `key`, such as `cover: {art: …}`, if a model `depth` levels down has it."""
    if depth == 0:
        if key == "origin" or key not in model.model_fields:
            return None
        needed = [name for name, field in model.model_fields.items() if field.is_required()]
        return ", ".join(f"{name}: …" for name in dict.fromkeys([*needed, key]))
    for name, field in model.model_fields.items():
        for inner in _models_in(field.annotation):
            if nested := _nested_spelling(key, inner, depth - 1):
                return f"{name}: {{{nested}}}"
    return None


def _models_in(annotation: Any) -> Iterator[type[Model]]:
    """The models that a field may hold directly, as opposed to inside a list or a mapping."""
    if isinstance(annotation, type) and issubclass(annotation, Model):
        yield annotation
    elif get_origin(annotation) in (Union, UnionType, Annotated):
        for member in get_args(annotation):
            yield from _models_in(member)


M = TypeVar("M", bound=Model)


def validate(model: type[M], node: Node, report: Report | None = None) -> M:
    """The model that `node` describes.

    Unknown keys go to `report` if there is one, so that the rest can still be checked.
    """
    unknown = Report()
    try:
        result = model.model_validate(node, context=unknown)
    except ValidationError as error:
        raise BookError(*unknown, *_diagnostics_of(error, node, unknown)) from error
    refuse_gm_marks(result)
    if report is None:
        unknown.raise_errors()
    else:
        report.add(*unknown)
    return result


def refuse_gm_marks(data: object) -> None:
    """Raise if a model or parsed YAML tries to hide text outside a field that is `Markdown`."""
    if marks := list(filter(None, map(gm_mark_error, _plain_texts(data)))):
        raise BookError(*marks)


def _plain_texts(data: object) -> Iterator[str]:
    """Every string in `data`, other than those of `Markdown` fields."""
    pending = [data]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif isinstance(item, Model):
            fields = type(item).model_fields
            typed = (n for n in item.model_fields_set if _IS_MARKDOWN not in fields[n].metadata)
            pending += (getattr(item, name) for name in sorted(typed))
        elif isinstance(item, dict):
            pending += (*item.keys(), *item.values())
        elif isinstance(item, list | tuple):
            pending += item


def _diagnostics_of(error: ValidationError, root: Node, unknown: Report) -> list[Diagnostic]:
    suggested = {diagnostic.hint for diagnostic in unknown}
    by_node: dict[tuple[int, str], Diagnostic] = {}
    for detail in error.errors():
        node, key = _node_at(root, detail["loc"])
        missing = str(detail["loc"][-1]) if detail["type"] == "missing" else ""
        if f"did you mean `{missing}`?" not in suggested:
            # A union fails once for each of its members; the first says enough.
            by_node.setdefault((id(node), missing), _diagnose(detail, node, key))
    return list(by_node.values())


def _node_at(node: Node, steps: tuple[int | str, ...]) -> tuple[Node, str]:
    """The deepest node on an error's path, and its key. Steps that name a type are skipped."""
    key = ""
    for index, step in enumerate(steps):
        if isinstance(node, Mapping) and step in node:
            if steps[index + 1 : index + 2] == ("[key]",):
                return next(known for known in node if known == step), key
            node, key = node[Text(str(step))], str(step)
        elif isinstance(node, Sequence) and isinstance(step, int) and step < len(node):
            node = node[step]
    return node, key


def _diagnose(detail: ErrorDetails, node: Node, key: str) -> Diagnostic:
    kind, context = detail["type"], detail.get("ctx", {})
    subject = f"`{key}`" if key else "this"
    if kind == "missing":
        return Diagnostic(f"`{detail['loc'][-1]}` is missing", node.span, "add it here")
    if kind == "value_error":
        arguments = [*context["error"].args, None, None]
        return Diagnostic(str(arguments[0]), node.span, arguments[1])
    if kind == "literal_error":
        choices = [
            choice.strip("'") for choice in context["expected"].replace(" or ", ", ").split(", ")
        ]
        hint = did_you_mean(str(node), choices)
        return Diagnostic(f"{subject} cannot be {_describe(node)}", node.span, hint)
    if kind in _EXPECTED:
        hint = QUOTE_IT if kind == "string_type" else None
        if isinstance(node, Text) and re.match(r"\w+:\S", node):
            hint = SPACE_AFTER_COLON
        elif isinstance(node, Text) and re.match(r"-[^\s\d]", node):
            hint = SPACE_AFTER_DASH
        message = f"{subject} takes {_EXPECTED[kind]} here, not {_describe(node)}"
        return Diagnostic(message, node.span, hint)
    message, count = re.subn(r"^\w+ (?=should)", f"{subject} ", detail["msg"])
    return Diagnostic(message if count else f"{subject}: {message}", node.span)


def _describe(node: Node) -> str:
    if isinstance(node, Text):
        return f"`{node}`" if node else "nothing"
    return "a list" if isinstance(node, Sequence) else "`key: value` pairs"
