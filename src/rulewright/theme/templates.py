"""The Jinja layouts. A project's `templates/` overrides a theme's and ours, inside a sandbox."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Mapping, MutableMapping
from functools import lru_cache
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, Environment, Template, TemplateNotFound
from markupsafe import Markup

from rulewright.diagnostics import Source
from rulewright.sources.files import Files
from rulewright.theme.sandbox import Sandbox
from rulewright.theme.template_faults import explained, failing_line

MAX_TEMPLATE_STEPS = 2_000_000
COMMON = "common/"
"""Before a template's name, it passes over the theme's own version, which can so extend ours."""


def _new_sandbox(loader: BaseLoader) -> Sandbox:
    return Sandbox(
        MAX_TEMPLATE_STEPS, loader, autoescape=True, trim_blocks=True, lstrip_blocks=True
    )


@lru_cache(maxsize=256)
def _compile_bundled(source: str, name: str, path: str) -> CodeType:
    """Compile one of our own templates, once for each process."""
    return _new_sandbox(BaseLoader()).compile(source, name, path)


class _TemplateLoader(BaseLoader):
    def __init__(self, files: Files, theme: str | None) -> None:
        self._files, self._theme = files, theme
        self.sources: dict[str, Source] = {}

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        path = self._path_of(template)
        holder = self._files.holder(path)
        if not path.startswith("templates/") or not holder.is_file(path):
            raise TemplateNotFound(template, f"there is no template `{template}`")
        text = holder.read_text(path)
        self.sources[path] = text.source
        return str(text), path, None

    def _path_of(self, template: str) -> str:
        """The project's own file comes first, then the theme's, and last the common one."""
        files, name = self._files, template.removeprefix(COMMON)
        common = posixpath.normpath(f"templates/{name}")
        if not self._theme or name != template or not common.startswith("templates/"):
            return common
        themed = common.replace("/", f"/themes/{self._theme}/", 1)
        # In a checkout of Rulewright, the project's `templates/` is ours.
        is_overridden = files.holder(common).root != files.bundled.root
        return themed if files.holder(themed).is_file(themed) and not is_overridden else common

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        assert isinstance(environment, Sandbox)
        source, path, _ = self.get_source(environment, name)
        if self._files.is_ours(path):
            code = _compile_bundled(source, name, path)
        else:
            tree = environment.limited(environment.parse(source, name, path))
            code = environment.compile(tree, name, path)
        return environment.template_class.from_code(environment, code, globals or {})


class Templates:
    def __init__(
        self, files: Files, shared: Mapping[str, object], theme: str | None = None
    ) -> None:
        self._loader = _TemplateLoader(files, theme)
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
