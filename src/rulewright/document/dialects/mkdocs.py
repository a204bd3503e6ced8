"""MkDocs and its Material theme: admonitions, tabs, snippets, keys and an editor's marks."""

from __future__ import annotations

import re
from functools import cached_property
from xml.etree.ElementTree import Element

from markdown.util import ETX

from rulewright.document.dialects.attribute_lists import as_our_attributes, span_attributes
from rulewright.document.dialects.dialect import Dialect, Reading, SpanRule, elements_in, holding
from rulewright.document.markdown.attributes import ATTRIBUTE_LIST
from rulewright.document.markdown.blocks import BlockParser, MarkdownBlock, indent_of
from rulewright.document.tags.tag_scanner import Macro
from rulewright.sources.gm_marks import suggests_gm

_ADMONITION = re.compile(
    r""" \ {0,3}(?:!!!|\?\?\?\+?)\ ?(?P<kind>[\w-]+)(?P<classes>(?:\ [\w-]+){0,9}?)
         (?:\ +"(?P<title>.*)"|\ (?P<bare_title>[A-Z].*))?\ *""",
    re.VERBOSE,
)
_TAB = re.compile(r' {0,3}===[+!]* +"(.*)" *')
_BLOCK = re.compile(r" {0,3}(/{3,}) *(?:([\w-]+)(?: *\|(.*))?)? *")
_BLOCK_SETTING = re.compile(r" *(type|open|attrs|select|new|markdown):(.*)")
_VARIABLE = re.compile(r"\{\{ *([\w.]+) *\}\}")
_KINDS = {"tab": "sidebar", "details": "note", "admonition": "note", "seealso": "note"}
_PLAIN_BLOCKS = ("caption", "figure-caption", "table-caption", "html", "define")
_SNIPPET = re.compile(
    r"""-+8<-+\ +(["'])(?P<name>[^"'\n]+)\1
      | \{%-?\s*include-markdown\s+(["'])(?P<included>[^"'\n]+)\3(?P<options>[^%]*)%\}
      | \{!\ *(?P<pasted>[^{}!\n]+?)\ *!\}
      | -+8<-+\ +\[(?:start|end):[\w -]+\]
      | (?P<list>-+8<-+\n(?:\ *(?:;.*|\S+)?\n){1,200}?\ *-+8<-+)""",
    re.VERBOSE,
)
# CriticMarkup: what an editor has deleted or said, and the marks around what they have added.
_EDIT = re.compile(
    r"""\{--(?:(?!\{--).)*?--\} | \{>>(?:(?!\{>>).)*?<<\}
      | \{~~(?:(?!\{~~).)*?~> | ~~\}
      | \{\+\+(?=(?:(?!\{\+\+).)*?\+\+\}) | (?<!\{)\+\+\}""",
    re.DOTALL | re.VERBOSE,
)


class MkDocs(Dialect):
    macro_start = r"(?<!-)-+8<-|\{!|\{--|\{>>|\{~~|~~\}|\{\+\+|\+\+\}"
    _opened: MarkdownBlock | None = None

    @cached_property
    def _block_ends(self) -> set[str]:
        return set(re.findall(r"(?m)^[ \t>]*(/{3,}) *$", self.file.text))

    def macro_at(self, source: str, start: int) -> Macro | None:
        if found := _EDIT.match(source, start):
            # An editor's changes are accepted, and their comments left out.
            return Macro(found.end())
        if (found := _VARIABLE.match(source, start)) and (value := self._variable(found[1])):
            return Macro(found.end(), value)
        if not (found := _SNIPPET.match(source, start)):
            return None
        name = found["name"] or found["included"] or found["pasted"] or ""
        if found["list"] or ":" in name or (found["options"] or "").strip(" -\n"):
            warning = "only a whole file can be included, so this snippet is left out"
            return Macro(found.end(), warning=warning, hint='write `--8<-- "name.md"` for each')
        return Macro(found.end(), f'{{% include "{name}" %}}' if name else "")

    def _variable(self, name: str) -> str:
        """The `macros` plug-in prints the site's settings, and those under `extra`."""
        if not self.file.site or name.partition(".")[0] in self.file.own_names:
            return ""
        is_whole_name = name.startswith(("config.", "extra."))
        whole_name = name.removeprefix("config.") if is_whole_name else f"extra.{name}"
        return self.file.site.setting(whole_name)

    def read_line(self, text: str, parser: BlockParser) -> str | None:
        if self.file.generator == "mkdocs" and (ours := as_our_attributes(text)):
            return ours
        found = _ADMONITION.fullmatch(text)
        if found and (parser.has_indented_body(text) or _is_only_a_title(found, parser)):
            title = found["title"] or found["bare_title"] or ""
            kind = found["kind"].lower()
            # `""` asks for no title, and a sidebar has none.
            kind = "sidebar" if found["title"] == "" and kind in ("note", "info") else kind
            box = _enter_indented(parser, text, kind, title)
            box.attributes["class"] = re.sub(r"inline( end)?", _side, found["classes"])
        elif (found := _TAB.fullmatch(text)) and (self.file.site or parser.has_indented_body(text)):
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
        if slashes not in self._block_ends:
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
            (rf"(?<=[*_{ETX}]){ATTRIBUTE_LIST}", span_attributes),
            (r"\+\+([\w-]+(?:\+[\w-]+)*)\+\+", lambda found: holding("kbd", found[1].title())),
            (r"\^\^([^\s^][^^\n]*)\^\^", lambda found: holding("u", found[1])),
            (r"\^([^\s^]+)\^", lambda found: holding("sup", found[1])),
            (r"(?<=\w)~(\w+)~(?!~)", lambda found: holding("sub", found[1])),
        ]
        return rules if self.file.generator == "mkdocs" else []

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
    is_alone = not parser.next_line.strip()
    return bool(admonition["title"]) and is_alone and not suggests_gm(admonition[0])


def _side(inline: re.Match[str]) -> str:
    return "right" if inline[1] else "left"
