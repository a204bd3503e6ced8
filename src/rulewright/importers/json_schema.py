"""JSON Schema for our YAML files, which gives editors completion and help."""

from __future__ import annotations

import ast
import inspect
import posixpath
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from rulewright.outputs.screen.schema import ScreenFile
from rulewright.outputs.sheet.schema import SheetFile
from rulewright.project.manifest import Manifest
from rulewright.rules.spec import RulesFile
from rulewright.sources.schema import Model
from rulewright.sources.yaml_text import YAML_SUFFIXES

MODELS: dict[str, type[Model]] = {
    "book": Manifest,
    "screen": ScreenFile,
    "sheet": SheetFile,
    "tables": RulesFile,
}


class _EditorSchema(GenerateJsonSchema):
    """Generates a schema that allows any scalar for text.

    We read every scalar as text, but an editor takes `10` for a number and `No` for a boolean.
    """

    def str_schema(self, schema: Any) -> JsonSchemaValue:
        return {"type": ["string", "number", "boolean", "null"]}

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        # Leave defaults out: ours are parsed values, such as points, and not what one would type.
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        described, model = super().model_schema(schema), schema["cls"]
        for name, text in _field_docstrings(model).items():
            key = model.model_fields[name].alias or name
            if key in described.get("properties", ()):
                described["properties"][key]["description"] = text
        return described


def _field_docstrings(model: type[Model]) -> dict[str, str]:
    """Each field's docstring. Pydantic can read them, but at import, which slows every command."""
    found = {}
    for owner in reversed([base for base in model.__mro__ if issubclass(base, Model)]):
        definition = _classes_in(owner.__module__)[owner.__name__]
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = inspect.cleandoc(text)
    return {name: text for name, text in found.items() if name in model.model_fields}


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    """Asking `inspect` for each class's source would parse its whole file each time."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}


def json_schema(kind: str) -> dict[str, Any]:
    return MODELS[kind].model_json_schema(schema_generator=_EditorSchema)


def schema_name_for(path: str) -> str | None:
    """Which schema a project's file follows, if any."""
    stem, suffix = posixpath.splitext(posixpath.basename(path))
    if suffix not in YAML_SUFFIXES:
        return None
    return "tables" if path.startswith("tables/") else stem if stem in MODELS else None
