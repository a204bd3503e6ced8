"""The Jinja layouts. A project's `templates/` overrides ours file by file, inside a sandbox."""

from __future__ import annotations

from collections.abc import Mapping

from jinja2 import FunctionLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from rulewright.sources.files import Files


class Templates:
    def __init__(self, files: Files, shared: Mapping[str, object]) -> None:
        def load(name: str) -> str:
            path = f"templates/{name}"
            return str(files.holder(path).read_text(path))

        self._environment = ImmutableSandboxedEnvironment(
            loader=FunctionLoader(load),
            undefined=StrictUndefined,
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.globals.update(shared)

    def render(self, name: str, /, **values: object) -> Markup:
        """`name` is a path below `templates/`."""
        return Markup(self._environment.get_template(name).render(values))
