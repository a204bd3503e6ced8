"""Hugo's shortcodes: its own, and those of the Book, Docsy, Relearn and Hextra themes."""

from __future__ import annotations

import re
from functools import cached_property

from rulewright.document.dialects.attribute_lists import as_our_attributes
from rulewright.document.dialects.dialect import Dialect, Reading
from rulewright.document.dialects.typed_contents import CONTENTS, without_typed_contents
from rulewright.document.markdown.blocks import BlockParser
from rulewright.document.nodes import Content
from rulewright.document.tags.tag_scanner import Macro
from rulewright.document.writers.html import element

# Perhaps a name, and then a value in quotes, in backticks or bare.
_ARGUMENT = (
    r"""(?:([\w-]++)\s*=\s*)?(?:"((?:[^"\\]|\\.)*+)"|`([^`]*+)`|((?:[^\s"`{}>%]|%(?!\}))++))"""
)
_SHORTCODE = re.compile(
    r"\{\{[<%]\s*(?P<end>/?)\s*(?P<name>[\w/.-]*\w)"
    rf"(?P<arguments>(?:\s*{_ARGUMENT})*+)\s*[>%]\}}\}}"
)
_ESCAPED = re.compile(r"\{\{[<%]/\*[^{}]*\*/[>%]\}\}")
_BOXES = ("hint", "notice", "callout", "alert", "admonition", "pageinfo", "panel")
_TITLED = {"details": "note", "expand": "note", "tab": "sidebar", "card": "sidebar"}
_GROUPS = ("tabs", "tabpane", "columns", "column", "steps", "cards", "cardpane", "center")
_GROUPS_OF_HTML = ("rawhtml", "html")
_UNPRINTABLE = {"mermaid": "diagram", "chart": "chart"}
_UNPRINTABLE |= dict.fromkeys(["katex", "math"], "mathematics")
_LISTS_OF_PAGES = ("toc", "toc-tree", "table_of_contents", "children", "section")
_STYLES = {"primary": "note", "secondary": "note", "default": "note", "": "note"}


class Hugo(Dialect):
    macro_start = r"\{\{[<%]"

    @cached_property
    def _paired(self) -> set[str]:
        return {found["name"] for found in _SHORTCODE.finditer(self.file.text) if found["end"]}

    def macro_at(self, source: str, start: int) -> Macro | None:
        if found := _ESCAPED.match(source, start):
            return Macro(found.end(), f"`{found[0].replace('/*', '').replace('*/', '')}`")
        if not (found := _SHORTCODE.match(source, start)):
            return None
        name, end = found["name"], found.end()
        closing = self._closing(found)
        if name == "comment" and not closing:
            error = "this comment does not end, so its text is not hidden"
            return Macro(len(source), error=error, hint="end it with `{{< /comment >}}`")
        if name == "comment" and closing:
            return Macro(closing.end())
        if name in _UNPRINTABLE and closing:
            warning = f"this {_UNPRINTABLE[name]} cannot be printed, and is left out"
            return Macro(closing.end(), warning=warning)
        if name == "highlight":
            return Macro(end, "```")
        if (text := self._printed(name, _arguments(found))) is not None:
            return Macro(end, text)
        before = source[source.rfind("\n", 0, start) + 1 : start].strip(" \t>")
        after = source[end : end + 200].partition("\n")[0].strip()
        is_known = name in (*_BOXES, *_TITLED, *_GROUPS, *_GROUPS_OF_HTML)
        if closing and (is_known or not (before or after)):
            # Each end of a box gets a line of its own, for `read_line`.
            line = " ".join(found[0].split())
            return Macro(end, ("\n" if before else "") + line + ("\n" if after else ""))
        if found["end"]:
            return Macro(end)
        warning = f"the shortcode `{name}` is not run, and is left out"
        return Macro(end, warning=warning, hint="type what it shows")

    def _closing(self, shortcode: re.Match[str]) -> re.Match[str] | None:
        """The next one that ends a shortcode of this name, which may be itself."""
        if shortcode["name"] not in self._paired:
            return None
        closer = re.compile(rf"\{{\{{[<%]\s*/\s*{re.escape(shortcode['name'])}\s*[>%]\}}\}}")
        return closer.search(shortcode.string, shortcode.start())

    def _printed(self, name: str, given: dict[str, str]) -> str | None:
        """For a shortcode that holds no text."""
        if name in ("ref", "relref"):
            return (given.get("0") or given.get("path", "")).replace(" ", "%20")
        if name in ("figure", "img", "image") and "src" in given:
            caption = ". ".join(filter(None, map(given.get, ("title", "caption", "attr"))))
            kept = {key: given.get(key) for key in ("src", "alt", "width", "class")}
            return element("img", kept | {"title": caption})
        if name == "param":
            key, site = given.get("0", "").lower(), self.file.site
            return self.file.fields.get(key) or (site and site.setting(f"params.{key}")) or None
        return f'<div class="{CONTENTS}"></div>' if name in _LISTS_OF_PAGES else None

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        bare = text.strip(" ")
        if self.file.site and (ours := as_our_attributes(text)):
            return ours
        if bare == "<--->":
            return ""
        if not (found := _SHORTCODE.fullmatch(bare)):
            return None
        name, given = found["name"], _arguments(found)
        closer = f"{{{{< /{name} >}}}}"
        if found["end"]:
            parser.close(closer)
        elif name in (*_GROUPS, *_GROUPS_OF_HTML):
            parser.enter("wrapper", "div", closer=closer)
        else:
            parser.enter("div", _box(name, given), closer=closer)
        return ""

    def changed_tree(self, tree: Content, reading: Reading) -> Content:
        return without_typed_contents(tree)


def _arguments(shortcode: re.Match[str]) -> dict[str, str]:
    """One with no name goes by its place, from `"0"`."""
    found = re.findall(_ARGUMENT, shortcode["arguments"])
    return {
        key or str(n): "".join(value).replace('\\"', '"') for n, (key, *value) in enumerate(found)
    }


def _box(name: str, given: dict[str, str]) -> str:
    """Its kind and title. A shortcode of the site's own is a kind of box with that name."""
    titles = (given.get(key) for key in ("title", "summary", "header", "name", "label"))
    title = next(filter(None, titles), given.get("1" if name in _BOXES else "0", ""))
    if name not in _BOXES:
        return f"{_TITLED.get(name, name.replace('/', '-'))} {title}"
    style = next(filter(None, map(given.get, ("type", "style", "color", "context", "0"))), "")
    return f"{_STYLES.get(style, style)} {title}"
