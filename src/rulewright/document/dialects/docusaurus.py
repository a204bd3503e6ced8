"""Docusaurus and its MDX: imports, comments, tabs and admonitions. Scripts are not run."""

from __future__ import annotations

import re

from rulewright.document.dialects.dialect import Dialect, FileFacts, Reading
from rulewright.document.dialects.html_containers import read_html_container
from rulewright.document.dialects.typed_contents import CONTENTS, without_typed_contents
from rulewright.document.markdown.blocks import BlockParser
from rulewright.document.markdown.raw_html import TAG, attributes_of
from rulewright.document.nodes import Content
from rulewright.document.tags.tag_scanner import Macro
from rulewright.project.locate import MARKDOWN_SUFFIXES

_BRACES = r"\{[^{}]*+\}"
# Braces inside braces, up to four deep.
for _ in range(3):
    _BRACES = rf"\{{(?:[^{{}}]++|{_BRACES})*+\}}"
_PROPERTY = rf"""\s+([\w-]+)(?:=("[^"]*"|'[^']*'|{_BRACES}))?"""
_JSX = re.compile(rf"<(?P<name>[A-Za-z][\w.]*)(?P<properties>(?:{_PROPERTY})*+)\s*(?P<empty>/?)>")
_IMPORT = re.compile(
    r"""import\s+(?:(\w+)|\{[^{}]*\}|\* as \w+)\s+from\s+["'](.*)["'];?|import ["'].*"""
)
_EXPORT = re.compile(r"export (?:const|function|default|let)\b.*(?:\n.+)*")
_COMMENT = re.compile(r"\{/\*(?:.*?(\*/\}))?", re.DOTALL)
_FIELD = re.compile(r"\{frontMatter\.(\w+)\}")
_STRING = re.compile(r"""\{(["'])([^"'{}\n]*)\1\}""")
_EXPRESSION = re.compile(rf"(?!\{{[{{%#:.]){_BRACES}")
# Other words in braces are text, as they are in Docusaurus 2.
_SCRIPT = re.compile(r"&&|=>|\? *[(<]|\w\.\w+\(|\bprops\.")
_TITLED = re.compile(r"( {0,3}:{3,}\w+)\[(.*)\](\{.*\})? *")
_LISTS_OF_PAGES = ("TOCInline", "DocCardList")
_BOXES = {"TabItem": "sidebar", "Admonition": "note", "Details": "note"}


class Docusaurus(Dialect):
    macro_start = r"^(?:import|export) |\{|<[A-Za-z]"

    def __init__(self, file: FileFacts) -> None:
        super().__init__(file)
        self._imports = {name: _local(path) for name, path in _IMPORT.findall(file.text) if name}

    def macro_at(self, source: str, start: int) -> Macro | None:
        if (found := _COMMENT.match(source, start)) and not found[1]:
            error = "this comment does not end, so its text is not hidden"
            return Macro(len(source), error=error, hint="end it with `*/}`")
        if found := found or _IMPORT.match(source, start):
            return Macro(found.end())
        if found := _EXPORT.match(source, start):
            return Macro(found.end(), warning="this script is not run, and is left out")
        if (found := _FIELD.match(source, start)) and found[1].lower() in self.file.fields:
            return Macro(found.end(), self.file.fields[found[1].lower()])
        if found := _STRING.match(source, start):
            return Macro(found.end(), found[2])
        if (found := _EXPRESSION.match(source, start)) and _SCRIPT.search(found[0]):
            return Macro(found.end(), warning="this script is not run, and is left out")
        found = _JSX.match(source, start)
        return self._element(found) if found else None

    def _element(self, found: re.Match[str]) -> Macro | None:
        """The same tag as plain HTML, on one line."""
        name, end = found["name"], found.end()
        if self._imports.get(name, "").endswith(MARKDOWN_SUFFIXES):
            return Macro(end, f'{{% include "{self._imports[name]}" %}}')
        if name in _LISTS_OF_PAGES:
            return Macro(end, f'<div class="{CONTENTS}"></div>')
        typed = re.findall(_PROPERTY, found["properties"])
        properties = {key.replace("className", "class"): self._value(key, v) for key, v in typed}
        if name[0].isupper() and found["empty"]:
            if "src" not in properties and "img" not in properties:
                warning = f"the component `<{name}>` is not run, and is left out"
                return Macro(end, warning=warning, hint="type what it shows")
            name, properties["src"] = "img", properties.get("src") or properties["img"]
        elif not (name[0].isupper() or "{" in found[0] or "className" in found[0]):
            return None
        written = "".join(f' {k}="{v.replace(chr(34), "&quot;")}"' for k, v in properties.items())
        return Macro(end, f"<{name}{written}>")

    def _value(self, key: str, typed: str) -> str:
        if not typed.startswith("{"):
            return " ".join(typed[1:-1].split())
        if key == "style":
            pairs = re.findall(r"""(\w+)\s*:\s*["']?([^,"'{}]*)""", typed)
            return ";".join(f"{re.sub('(?=[A-Z])', '-', k).lower()}:{v.strip()}" for k, v in pairs)
        quoted = re.search(r"""["'](.*?)["']""", typed)
        script = " ".join(typed.strip("{}").split())
        return _local(quoted[1]) if quoted else self._imports.get(script, script)

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        if found := _TITLED.fullmatch(text):
            return f"{found[1]} {found[2]} {found[3] or ''}"
        tag = TAG.match(bare := text.strip(" "))
        if not tag or tag["name"] not in _BOXES or tag["end"]:
            return read_html_container(
                text, parser, "div|details|section|center|tabs|tabitem|admonition"
            )
        given = attributes_of(tag)
        title = (
            given.get("label") or given.get("title") or given.get("summary") or given.get("value")
        )
        kind = given.get("type", _BOXES[tag["name"]])
        box = parser.enter("div", f"{kind} {title or ''}", closer=f"</{tag['name'].lower()}>")
        box.attributes = {key: given[key] for key in ("class", "hidden", "style") if key in given}
        return bare[tag.end() :]

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return without_typed_contents(tree)


def _local(path: str) -> str:
    return path.removeprefix("@site/")
