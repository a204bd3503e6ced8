"""Jekyll's tags, Liquid. Addresses, settings and includes are filled in. Programs are not run."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from rulewright.document.dialects.dialect import Dialect, FileFacts
from rulewright.document.dialects.own_names import own_names
from rulewright.document.tags.tag_scanner import Macro
from rulewright.project.locate import MARKDOWN_SUFFIXES

_OUTPUT = re.compile(
    r"""\{\{-?\s*(?:(["'])(?P<text>.*?)\1|(?P<name>[\w.-]+))\s*(?P<filters>\|[^{}]*?)?-?\}\}"""
)
_STATEMENT = re.compile(r"\{%-?\s*(\w+)(.*?)-?%\}", re.DOTALL)
_ASSIGNMENT = re.compile(
    r"""\{%-?\s*(?:assign|capture)\s+([\w-]+)(?:\s*=\s*("[^"]*"|'[^']*'|\d+)\s*-?%\})?"""
)
_PARAMETER = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_HARMLESS_FILTERS = re.compile(
    r"(?:\|\s*(?:\w+_url|escape|strip|markdownify|prepend:\s*site\.\w+)\s*)*"
)
_BLOCKS = ("comment", "capture", "unless", "case", "tablerow", "if", "for")
_SILENT = ("assign", "comment", "capture", "seo")
_HINT = "type its result, or use one of our tags"


class Liquid(Dialect):
    def __init__(self, file: FileFacts) -> None:
        super().__init__(file)
        self._assigned = {
            name: value.strip("\"'") for name, value in _ASSIGNMENT.findall(file.text)
        }
        self._names = {"site", "page", "include", *self._assigned} - own_names(file.text)

    macro_start = r"\{[{%]"

    def macro_at(self, source: str, start: int) -> Macro | None:
        if found := _OUTPUT.match(source, start):
            return self._output(found)
        found = _STATEMENT.match(source, start)
        return self._statement(found) if found else None

    def _output(self, found: re.Match[str]) -> Macro | None:
        name, filters = found["name"] or "", found["filters"] or ""
        if name.partition(".")[0] not in self._names and not re.search(r"_url|site\.", filters):
            return None
        value = self._value(name) if name else found["text"]
        if value is None or not _HARMLESS_FILTERS.fullmatch(filters):
            warning = f"the Liquid value `{found[0]}` is not known, and is left out"
            return Macro(found.end(), warning=warning, hint=_HINT)
        return Macro(found.end(), value)

    def _value(self, name: str) -> str | None:
        # A book's links are between its own files.
        if name in ("site.baseurl", "site.url", "site.github.url"):
            return ""
        settings = self.file.site.settings if self.file.site else {}
        value: Any = {"site": settings, "page": self.file.fields}
        # A name that is assigned twice has no one value.
        if len(re.findall(rf"(?:assign|capture)\s+{re.escape(name)}\b", self.file.text)) == 1:
            value |= self._assigned
        for part in name.split("."):
            value = value.get(part) if isinstance(value, Mapping) else None
        return value if value and isinstance(value, str) else None

    def _statement(self, found: re.Match[str]) -> Macro | None:
        name, rest, end = found[1], found[2].strip(), found.end()
        if name in ("link", "post_url"):
            return Macro(end, f"/{rest.lstrip('/')}")
        if name in ("highlight", "endhighlight"):
            return Macro(end, "```")
        if name in ("include", "include_relative") and re.match(r"[\w.]", rest):
            return _included(end, rest, "_includes/" * (name == "include"))
        is_ours = name in ("if", "for") and not self._names & {
            *re.findall(r"(?<![.\"'])\b\w+", rest)
        }
        if is_ours or name not in (*_BLOCKS, *_SILENT):
            return None
        if name in _BLOCKS and (end := _end_of_block(found)) < 0:
            error = f"this `{name}` is never closed"
            return Macro(len(found.string), error=error, hint=f"add `{{% end{name} %}}`")
        warning = f"this Liquid `{name}` is not run, and its text is left out"
        return Macro(end) if name in _SILENT else Macro(end, warning=warning, hint=_HINT)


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
