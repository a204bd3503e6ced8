"""Word's fields: each has a code, which is not shown, and the result that Word last worked out."""

from __future__ import annotations

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from rulewright.importers.word.package import is_on, setting, whole_number

LISTS_OF_PAGES = ("TOC", "INDEX")
PAGE_COUNTS = ("PAGE", "NUMPAGES", "SECTIONPAGES")


@dataclass
class WordField:
    code: str = ""
    in_result: bool = False
    kind: str = ""
    argument: str = ""
    link: str = ""
    """Where its result leads."""

    def start_result(self) -> None:
        words = [a or b for a, b in re.findall(r'"((?:\\.|[^"])*)"|(\S+)', self.code[:5000])]
        self.kind, self.in_result = "".join(words[:1]).upper(), True
        self.argument = "".join(word for word in words[1:2] if not word.startswith("\\"))
        if self.kind == "HYPERLINK":
            anchor = "".join(words[words.index("\\l") + 1 :][:1]) if "\\l" in words else ""
            self.link = self.argument + (f"#{anchor}" if anchor else "")
        # With `\p`, the result is a word such as "above".
        elif self.kind == "REF" or (self.kind == "PAGEREF" and "\\p" in words):
            self.kind, self.link = "REF", f"#{self.argument}"

    @property
    def is_shown(self) -> bool:
        """Whether the text that is now being read belongs in the book."""
        return self.in_result and self.kind not in (*LISTS_OF_PAGES, *PAGE_COUNTS, "PAGEREF")


def form_value(start: Element) -> str:
    """What a check box or a drop-down list shows. These fields have no result."""
    if (box := start.find("ffData/checkBox")) is not None:
        state = box.find("checked")
        is_checked = is_on(setting(box, "default") if state is None else state.get("val", "1"))
        return "☒" if is_checked else "☐"
    choices = [each.get("val", "") for each in start.iterfind("ffData/ddList/listEntry")]
    return "".join(choices[whole_number(setting(start, "ffData/ddList/result")) :][:1])
