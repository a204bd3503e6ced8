"""MkDocs and its Material theme: admonitions, tabs, snippets, keys and an editor's marks."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.dialects.dialect import Dialect, Reading, SpanRule, elements_in, holding
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock, indent_of
from rulewright.document.tags.tag_scanner import Macro
from rulewright.sources.gm_marks import suggests_gm

_ADMONITION = re.compile(
    r' {0,3}(?:!!!|\?\?\?\+?) ?([\w-]+)((?: [\w-]+)*?)(?: +"(.*)"| ([A-Z].*))? *'
)
_TAB = re.compile(r' {0,3}===[+!]* +"(.*)" *')
_BLOCK = re.compile(r" {0,3}(/{3,}) *(?:([\w-]+)(?: *\|(.*))?)? *")
_BLOCK_SETTING = re.compile(r" *(type|open|attrs|select|new|markdown):(.*)")
_KINDS = {"tab": "sidebar", "details": "note", "admonition": "note", "seealso": "note"}
_PLAIN_BLOCKS = ("caption", "figure-caption", "table-caption", "html", "define")
_SNIPPET = re.compile(
    r"""-+8<-+ +(["'])(?P<name>[^"'\n]+)\1"""
    r"""|\{%-?\s*include-markdown\s+(["'])(?P<included>[^"'\n]+)\3(?P<options>[^%]*)%\}"""
    r"|-+8<-+ +\[(?:start|end):[\w -]+\]|(?P<list>-+8<-+\n.*?\n *-+8<-+)",
    re.DOTALL,
)
_EDIT = re.compile(r"\{--.*?--\}|\{>>.*?<<\}|\{~~.*?~>|~~\}|\{\+\+|\+\+\}", re.DOTALL)


class MkDocs(Dialect):
    macro_start = r"-+8<-|\{--|\{>>|\{~~|~~\}|\{\+\+|\+\+\}"
    _opened: MarkdownBlock | None = None

    @property
    def cache_key(self) -> str:
        return f"MkDocs {bool(self.file.site)}"

    def macro_at(self, source: str, start: int) -> Macro | None:
        if found := _EDIT.match(source, start):
            # An editor's changes are accepted, and their comments left out.
            return Macro(found.end())
        if not (found := _SNIPPET.match(source, start)):
            return None
        name = found["name"] or found["included"] or ""
        if found["list"] or ":" in name or (found["options"] or "").strip(" -\n"):
            warning = "only a whole file can be included, so this snippet is left out"
            return Macro(found.end(), warning=warning, hint='write `--8<-- "name.md"` for each')
        return Macro(found.end(), f'{{% include "{name}" %}}' if name else "")

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        found = _ADMONITION.fullmatch(text)
        if found and (parser.has_indented_body(text) or _is_only_a_title(found, parser)):
            box = _enter_indented(parser, text, found[1].lower(), found[3] or found[4] or "")
            box.attributes["class"] = re.sub(r"inline( end)?", _side, found[2])
        elif found := _TAB.fullmatch(text):
            _enter_indented(parser, text, "tab", found[1])
        elif found := _BLOCK.fullmatch(text):
            return self._read_block_line(found, parser)
        elif parser.container is self._opened and not parser.previous:
            return self._read_setting(text, parser.container)
        else:
            return None
        return ""

    def _read_block_line(self, found: re.Match[str], parser: BlockParser) -> str | None:
        slashes, name, title = found.groups()
        if not name:
            return "" if parser.close(slashes) else None
        if not re.search(rf"^[ >]*{slashes} *$", self.file.text, re.MULTILINE):
            return None
        if name in _PLAIN_BLOCKS:
            self._opened = parser.enter("wrapper", "div", closer=slashes)
        else:
            info = f"{_KINDS.get(name, name)} {title or ''}"
            self._opened = parser.enter("div", info, closer=slashes)
        self._opened.margin = 0
        return ""

    def _read_setting(self, text: str, box: MarkdownBlock) -> str | None:
        if not (indent_of(text) and (found := _BLOCK_SETTING.fullmatch(text))):
            return None
        if found[1] == "type" and box.kind == "div":
            box.info = f"{found[2].strip()} {box.info.partition(' ')[2]}"
        elif found[1] == "attrs":
            box.attributes["class"] = " ".join(re.findall(r"class: *([\w -]+)", found[2]))
        return ""

    def span_rules(self) -> list[SpanRule]:
        """Outside a site of MkDocs, these signs may well be arithmetic."""
        rules: list[SpanRule] = [
            (r"\+\+([\w-]+(?:\+[\w-]+)*)\+\+", lambda found: holding("kbd", found[1].title())),
            (r"\^\^([^\s^][^^\n]*)\^\^", lambda found: holding("u", found[1])),
            (r"\^([^\s^]+)\^", lambda found: holding("sup", found[1])),
            (r"(?<=\w)~(\w+)~(?!~)", lambda found: holding("sub", found[1])),
        ]
        return rules if self.file.site else []

    def change_elements(self, root: Element, reading: Reading) -> None:
        for element, line in elements_in(root):
            if element.tag == "img" and element.get("src", "").endswith("#only-dark"):
                reading.rewrite(element, line)


def _enter_indented(parser: BlockParser, text: str, name: str, title: str) -> MarkdownBlock:
    # MkDocs asks for four spaces, and people often type two.
    box = parser.enter("div", f"{_KINDS.get(name, name)} {title}", indent_of(text) + 2)
    box.closed, box.margin = True, None
    return box


def _is_only_a_title(admonition: re.Match[str], parser: BlockParser) -> bool:
    return bool(admonition[3]) and not (parser.next_line.strip() or suggests_gm(admonition[0]))


def _side(inline: re.Match[str]) -> str:
    return "right" if inline[1] else "left"
