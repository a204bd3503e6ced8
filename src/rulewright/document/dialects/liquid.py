"""Jekyll's tags, Liquid. Addresses, settings and includes are filled in. Programs are not run."""

from __future__ import annotations

import re

from rulewright.document.dialects.dialect import Dialect, FileFacts
from rulewright.document.tags.tag_scanner import Macro
from rulewright.project.locate import MARKDOWN_SUFFIXES
from rulewright.sources.foreign_yaml import NO

_OUTPUT = re.compile(
    r"""\{\{-?\s*(?:(["'])(?P<text>[^{}\n]*?)\1|(?P<name>[\w.-]+))\s*(?P<filters>\|[^{}]*?)?-?\}\}"""
)
_STATEMENT = re.compile(r"\{%-?\s*(\w+|#)((?:(?!\{%).)*?)-?%\}", re.DOTALL)
_ASSIGNMENT = re.compile(
    r"""\{%-?\s*(?:assign|capture)\s+([\w-]+)
        (?: \s*=\s*("[^"]*"|'[^']*'|\d+)\s*-?%\}
          | \s*-?%\}((?:(?!\{[{%]).)*)\{%-?\s*endcapture )?""",
    re.DOTALL | re.VERBOSE,
)
_PARAMETER = re.compile(r"""(?<![\w-])([\w-]++)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_HARMLESS_FILTERS = re.compile(
    r"(?:\|\s*(?:\w+_url|escape|strip|markdownify|prepend:\s*site\.\w+)\s*)*"
)
_LIQUID_FILTER = re.compile(r"_url|\| *\w+:")
_BLOCKS = ("comment", "capture", "unless", "case", "tablerow", "if", "for")
_SILENT = ("assign", "comment", "capture", "seo", "#")
_BUILT_IN = ("url", "path", "name", "dir", "date", "id", "title", "content", "next", "previous")
_HINT = "type its result, or use one of our tags"


class Liquid(Dialect):
    macro_start = r"\{[{%]"

    def __init__(self, file: FileFacts) -> None:
        super().__init__(file)
        self._assigned = _assigned_in(file.text)
        self._names = {"site", "page", "include", "jekyll", *self._assigned} - {*file.own_names}

    def macro_at(self, source: str, start: int) -> Macro | None:
        if found := _OUTPUT.match(source, start):
            return self._output(found)
        found = _STATEMENT.match(source, start)
        return self._statement(found) if found else None

    def _output(self, found: re.Match[str]) -> Macro | None:
        name, filters = found["name"] or "", found["filters"] or ""
        if name.partition(".")[0] not in self._names and not _LIQUID_FILTER.search(filters):
            return None
        value = self._value(name) if name else found["text"]
        if value is None or not _HARMLESS_FILTERS.fullmatch(filters):
            warning = f"the Liquid value `{found[0]}` is not known, and is left out"
            return Macro(found.end(), warning=warning, hint=_HINT)
        # Blank lines let Markdown be read inside HTML.
        is_block = "markdownify" in filters and name in self._assigned
        return Macro(found.end(), f"\n\n{value}\n\n" if is_block else value)

    def _value(self, name: str) -> str | None:
        # A book's links are between its own files.
        if name in ("site.baseurl", "site.url", "site.github.url"):
            return ""
        owner, _, field = name.partition(".")
        if owner == "site":
            return (self.file.site and self.file.site.setting(field)) or None
        if owner == "page":
            return self.file.fields.get(field.lower()) or None
        return self._assigned.get(name) or None

    def _answer(self, condition: re.Match[str]) -> bool | None:
        """To `{% if page.role %}`, which asks whether the front matter has that field."""
        asked = re.fullmatch(r"page\.([\w-]+)", condition[2].strip())
        if not asked or "page" not in self._names or "elsif" in condition.string:
            return None
        if (value := self.file.fields.get(asked[1].lower())) is not None:
            return value.lower() not in ("", "null", "~", *NO)
        # Jekyll itself, or the site's defaults, may give the page a field that it lacks.
        settings = repr(self.file.site.settings.get("defaults")) if self.file.site else ""
        return None if asked[1] in _BUILT_IN or repr(asked[1]) in settings else False

    def _statement(self, found: re.Match[str]) -> Macro | None:
        name, rest, end = found[1], found[2].strip(), found.end()
        if name in ("link", "post_url"):
            return Macro(end, f"/{rest.lstrip('/')}")
        if name in ("highlight", "endhighlight"):
            return Macro(end, "```")
        if name in ("include", "include_relative") and re.match(r"[\w.]", rest):
            return _included(end, rest, "_includes/" * (name == "include"))
        if name == "if" and (answer := self._answer(found)) is not None:
            return Macro(end, f"{{% if {answer} %}}")
        # Jinja has `if` and `for` too. Only the names that they use tell them apart.
        names_used = re.findall(r"(?<![.\"'])\b\w+", rest)
        is_ours = name in ("if", "for") and self._names.isdisjoint(names_used)
        if is_ours or name not in (*_BLOCKS, *_SILENT):
            return None
        if name in _BLOCKS and (end := _end_of_block(found)) < 0:
            error = f"this `{name}` is never closed"
            return Macro(len(found.string), error=error, hint=f"add `{{% end{name} %}}`")
        warning = f"this Liquid `{name}` is not run, and its text is left out"
        return Macro(end) if name in _SILENT else Macro(end, warning=warning, hint=_HINT)


def _assigned_in(text: str) -> dict[str, str]:
    """A value is empty if it is computed, or if its name is assigned twice."""
    values: dict[str, str] = {}
    for name, constant, captured in _ASSIGNMENT.findall(text):
        values[name] = "" if name in values else constant.strip("\"'") or captured.strip()
    return values


def _included(end: int, typed: str, folder: str) -> Macro:
    name = typed.split()[0]
    given = {key: double or single for key, double, single in _PARAMETER.findall(typed)}
    if name.endswith(MARKDOWN_SUFFIXES) and name == typed:
        return Macro(end, f'{{% include "{folder}{name}" %}}')
    if source := given.get("src") or given.get("file") or given.get("image_path"):
        caption = given.get("caption", "").replace('"', "&quot;")
        return Macro(end, f'![{given.get("alt", "")}](<{source}> "{caption}")')
    if "content" in given:
        kind = given.get("type") or name.partition(".")[0].rpartition("/")[2]
        return Macro(end, f"::: {kind} {given.get('title', '')}\n{given['content']}\n:::")
    warning = f"the site's template `{name}` is not run, and is left out"
    return Macro(end) if "toc" in name else Macro(end, warning=warning, hint=_HINT)


def _end_of_block(opening: re.Match[str]) -> int:
    depth = 1
    for tag in _STATEMENT.finditer(opening.string, opening.end()):
        depth += (tag[1] == opening[1]) - (tag[1] == f"end{opening[1]}")
        if depth == 0:
            return tag.end()
    return -1
