"""Recognises a brew: a book in one file, from the Homebrewery or GM Binder."""

from __future__ import annotations

import re
from collections.abc import Mapping, Set

from rulewright.project.own_names import own_names

HEADER = re.compile(r"\s*```metadata[ \t]*\n((?:.*\n)*?)```[ \t]*(?:\n|\Z)")
KNOWN_CLASS = (
    "note|descriptive|monster|wide|classTable|spellList|toc|quote|artist|footnote|pageNumber|banner"
    r"|watermark|logo|(?:front|inside|part|back)Cover|watercolor\d+|imageMask\w+"
)
_CSS_PROPERTY = (
    r"(?:color|font|text|margin|padding|background|column|width|height|top|left|right|bottom"
    r"|position|display|float|opacity|visibility|mix-blend-mode)[a-z-]*"
)
# Each of these finds curly braces that cannot be a tag of ours, unless a tag has set `name`.
_CURLY_SIGNS = (
    # A class with more after it: `{{note,wide` or `{{footnote Part 1}}`.
    rf"\{{\{{(?P<name>{KNOWN_CLASS})(?:,| *$| +[^\s}}|])",
    # A class that stands alone: `{{frontCover}}`.
    r"\{\{(?P<name>\w+Cover|pageNumber|watercolor\d+)\}",
    # A style, perhaps after some classes: `{{pen,color:red`.
    rf"\{{\{{(?P<name>[\w#,-]{{0,80}},|){_CSS_PROPERTY}:[^\s}}]",
)
_BLOCK_OPENING = re.compile(
    r'^[ >:-]*\{\{(?![<%-])(?=(?P<name>\w*))(?:"[^"\n]*"|[^\s"(){}])++ *$', re.M
)
_BLOCK_END = re.compile(r"^[ >]*\}\} *$", re.M)
# A style after a picture, or on a line of its own.
_INJECTED_STYLE = re.compile(
    rf"(?:\) ?|^)\{{(?:[\w-]{{1,40}},){{0,9}}{_CSS_PROPERTY}:", re.MULTILINE
)
_DIV_OF_CLASS = r"<div[^<>]* class=[\"'](?:[\w -]* )?(?P<name>{})\b"
# A legacy brew has only its habits to show. Each has some text that the file must hold, which is
# quick to find, and then a pattern.
_HABITS = {
    "class=": _DIV_OF_CLASS.format("pageNumber|classTable|spellList|cover-header"),
    "<style": r"\.(?P<name>phb|gmb)\b",
    "\\pagebreak": r"^\\pagebreak[nN]um",
    # A rule above a monster.
    "___": r"^___+ *\n> ?##[^#].*\n(?:>.*\n){0,4}?> ?___",
}
# These count for nothing in a file that also has syntax of ours.
_WEAK_HABITS = {
    "class=": _DIV_OF_CLASS.format("descriptive"),
    "\\page": _DIV_OF_CLASS.format("footnote") + r"|position: ?absolute|^```\n```$|^\.page\b",
    "___": r"^___+ *\n[-*] \*\*Casting Time",
}
_OUR_SYNTAX = re.compile(r"\{\{-? *\w+\(|\{%-? *(?:if|for|set|include) |^> ?\[!|^::: *\w", re.M)
_CODE = re.compile(
    r"""^(```++|~~~++)(?!ad-).*\n(?:.*\n)+?(?:\1|\Z)  # A fence, unless it is a box of Obsidian's.
      | `[^`\n]+`
      | \\\{\{
      | \{%\ raw(?s:.*?)(?:endraw|\Z)""",
    re.MULTILINE | re.VERBOSE,
)


def is_brew(text: str, names: Set[str] = frozenset(), own_classes: Set[str] = frozenset()) -> bool:
    """`names` are set by tags in the files around this one. `own_classes` are the book's own."""

    def has_signs(text: str) -> bool:
        if _has_curly_braces(text, names) or _has_habit(text, _HABITS, own_classes):
            return True
        return _has_habit(text, _WEAK_HABITS, own_classes) and not _OUR_SYNTAX.search(text)

    return bool(HEADER.match(text)) or (has_signs(text) and has_signs(_without_code(text)))


def _without_code(text: str) -> str:
    # An empty fence is a legacy brew's break between columns.
    return _CODE.sub(lambda code: code[0] if code[0].startswith("```\n```") else "", text)


def _has_curly_braces(text: str, names: Set[str]) -> bool:
    if "{" not in text:
        return False
    signs = [found for sign in _CURLY_SIGNS for found in re.finditer(sign, text, re.MULTILINE)]
    last_end = max((end.start() for end in _BLOCK_END.finditer(text)), default=0)
    signs += _BLOCK_OPENING.finditer(text, 0, last_end)
    ours = {*names, *own_names(text)} if signs else set()
    return any(sign["name"] not in ours for sign in signs) or bool(_INJECTED_STYLE.search(text))


def _has_habit(text: str, habits: Mapping[str, str], own_classes: Set[str]) -> bool:
    signs = (
        found
        for mark, habit in habits.items()
        if mark in text
        for found in re.finditer(habit, text, re.MULTILINE)
    )
    return any(sign.groupdict().get("name") not in own_classes for sign in signs)
