"""JSON Schema for our YAML files, which gives editors completion and help."""

from __future__ import annotations

import posixpath
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from rulewright.book.manifest import Manifest
from rulewright.book.screen import ScreenFile
from rulewright.book.sheet import SheetFile
from rulewright.rules.spec import RulesFile
from rulewright.sources.schema import Model

MODELS: dict[str, type[Model]] = {
    "book": Manifest,
    "screen": ScreenFile,
    "sheet": SheetFile,
    "tables": RulesFile,
}


class _AsEditorsRead(GenerateJsonSchema):
    """We read every scalar as text, but an editor takes `10` for a number and `No` for a truth."""

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": ["string", "number", "boolean", "null"]}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        # Defaults are held parsed, such as a length in points, which is not how they are typed.
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema(kind: str) -> dict[str, Any]:
    return MODELS[kind].model_json_schema(schema_generator=_AsEditorsRead)


def kind_of(path: str) -> str | None:
    """Which schema a project's file follows, if any."""
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    if suffix not in (".yaml", ".yml"):
        return None
    return "tables" if path.startswith("tables/") else stem if stem in MODELS else None
