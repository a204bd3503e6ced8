"""The Jinja layouts. A project's `templates/` overrides ours file by file, inside a sandbox."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Mapping, MutableMapping
from functools import lru_cache
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, Environment, Template, TemplateNotFound
from markupsafe import Markup

from rulewright.diagnostics import Source
from rulewright.sources.files import BUNDLED, Files
from rulewright.theme.sandbox import Sandbox
from rulewright.theme.template_faults import explained, failing_line

MAX_TEMPLATE_STEPS = 2_000_000


def _new_sandbox(loader: BaseLoader) -> Sandbox:
    return Sandbox(
        MAX_TEMPLATE_STEPS, loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )


@lru_cache(maxsize=256)
def _compile_bundled(source: str, name: str, path: str) -> CodeType:
    """Compile one of our own templates, once for each process."""
    return _new_sandbox(BaseLoader()).compile(source, name, path)


class _TemplateLoader(BaseLoader):
    def __init__(self, files: Files) -> None:
        self._files = files
        self.sources: dict[str, Source] = {}

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        path = posixpath.normpath(f"templates/{template}")
        holder = self._files.holder(path)
        if not path.startswith("templates/") or not holder.is_file(path):
            raise TemplateNotFound(template, f"there is no template `{template}`")
        text = holder.read_text(path)
        self.sources[path] = text.source
        return str(text), path, None

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        assert isinstance(environment, Sandbox)
        source, path, _ = self.get_source(environment, name)
        if self._files.holder(path).root == BUNDLED:
            code = _compile_bundled(source, name, path)
        else:
            tree = environment.limited(environment.parse(source, name, path))
            code = environment.compile(tree, name, path)
        return environment.template_class.from_code(environment, code, globals or {})


class Templates:
    def __init__(self, files: Files, shared: Mapping[str, object]) -> None:
        self._loader = _TemplateLoader(files)
        self._sandbox = _new_sandbox(self._loader)
        self._sandbox.globals.update(shared)
        self._depth = 0

    def render(self, name: str, /, **values: object) -> Markup:
        """Render the template at `name` below `templates/`. Any failure raises a `BookError`."""
        if not self._depth:
            self._sandbox.reset_limits()
        self._depth += 1
        try:
            return Markup(self._sandbox.get_template(name).render(values))
        except Exception as error:
            sources = self._loader.sources
            path, line = failing_line(error, sources) or ("", 0)
            span = sources[path].span(line) if path in sources else None
            known = {
                "name": [*values, *self._sandbox.globals],
                "filter": list(self._sandbox.filters),
                "test": list(self._sandbox.tests),
            }
            raise explained(error, span, known) from error
        finally:
            self._depth -= 1
