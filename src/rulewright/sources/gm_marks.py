"""Recognises the marks with which authors try to hide text from players, in any tool's syntax."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rulewright.diagnostics import Diagnostic, Text

HOW_TO_HIDE = "start a box with `> [!gm]` after a blank line, or use `{% if gm %}`"

_ROLES = (
    r"gm|dm|mj|dj|sl|mg|(?:game|dungeon)[ _-]?master|referee|keeper|warden|judge|narrator"
    r"|storyteller|spielleiter|meister|meneur|ma[iî]tre|m[aá]ster|mestre|narrador|mistrz|мастер"
)
_SECRETS = (
    r"secret[oe]?|spoiler|hidden|hide|private|redacted|classified|geheim(?:nis)?|versteckt|cach[eé]"
    r"|segre[dt]o|oculto|nascosto|tajne|sekret|секрет"
)
GM_WORD = rf"(?:{_ROLES}|{_SECRETS})(?:only|note)?s?(?![^\W_])"
_GM_ONLY_LABEL = (
    rf"(?:(?:for )?(?:the )?(?:{_ROLES})(?:['’]?s)?[ _-]?(?:eyes[ _-])?only|gm|dm|{_SECRETS})s?"
)
"""A label that means "do not show this", as opposed to one that only names a topic."""

_CONDITION = r"\{\ ?%[-+]?\ *(?:el)?if\b[^{}]{0,80}?\b(?:gm|variant)\b"
_MARK = re.compile(
    rf"""(?: \[!\ ?                      # [!gm]
           | !\[(?=\w+\](?![(\[]))       # ![gm]
           | \[/                         # [spoiler] … [/spoiler]
           | </                          # <secret> … </secret>
           | (?<!\S)::+\ *\{{?\.?        # ::: gm
           | ^[!?]{{3}}\+?\ +            # !!! gm
           | \{{\ ?%?\ *if\ +            # {{ % if gm % }}
           | \{{:?[^{{}}]{{0,40}}?(?<!\w)\.  # [text]{{.gm}}
         ){GM_WORD}
       | {_CONDITION}
       | <[gd]m(?:[-_]?only)?>
       | (?<!\S)\#(?:[gd]m[-_]?only|secret|spoiler)s?(?![\w-])
       | \|\|[^\s|](?:[^|\n]*[^\s|])?\|\|  # Discord
       | \S!<(?!\w)                      # Reddit
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MAY_HOLD_MARK = re.compile(r"[\[<{#]|::|[!?]{3}|\|\|")
_COMMENT_START = re.compile(r"<!--|<!—|(?<![\w%])%%|\{#\s|\{#[^{}]*#\}")
_OPENS, _CLOSES = r"(?:<!--|%%|\{#)\s*", r"\W*?(?:-->|%%|#\})"
_INEFFECTIVE_HIDING = re.compile(
    rf"{_OPENS}(?:/|end[ :_-]*)(?:of )?{_GM_ONLY_LABEL}{_CLOSES}"
    rf"|^{_OPENS}(?:(?:begin|start)[ :_-]*)?{_GM_ONLY_LABEL}"
    rf"(?:[ :_-]*(?:start|begin|end|below|from here|section))?{_CLOSES}\s*$"
    r"""|\{%[-+]?\s*if\s+(?:["']\w+["']|gm\s+is\s+(?:defined|not\s+none))\s*[-+]?%\}""",
    re.IGNORECASE,
)
_HIDING_STYLE = re.compile(
    r"display *: *none|visibility *: *(?:hidden|collapse)|(?<![\w-])color *: *transparent"
    r"|(?<![\w-])(?:opacity|font-size|(?:max-)?height) *: *0+(?:\.0+)?(?![.0-9])",
    re.IGNORECASE,
)
_HIDING_CLASSES = frozenset(["d-none", "invisible", "no-print", "noprint", "sr-only"])


def gm_mark(text: str) -> str | None:
    """The first GM mark in `text`. One that is left in text about to print has hidden nothing."""
    found = _MAY_HOLD_MARK.search(text) and _MARK.search(text)
    return found[0] if found else None


def gm_condition(code: str) -> str | None:
    """The first `{% if gm %}` or similar in code, where it would print and not run."""
    found = "{" in code and re.search(_CONDITION, code, re.IGNORECASE)
    return found[0] if found else None


def comment_start(text: str) -> str | None:
    """The first comment opener in `text`. In text about to print, it was never closed."""
    found = _COMMENT_START.search(text)
    return found[0][:4] if found else None


def ineffective_hiding_at(line: str) -> int | None:
    """The offset of a mark that hides nothing, such as `<!-- GM only -->` or `{% if "gm" %}`."""
    found = ("%" in line or "<!" in line or "{#" in line) and _INEFFECTIVE_HIDING.search(line)
    return found.start() if found else None


def gm_mark_error(text: str) -> Diagnostic | None:
    """An error if a table's cell or a setting has a GM mark, since nothing is hidden there."""
    if not _MAY_HOLD_MARK.search(text) and "%%" not in text:
        return None
    words = text if "endif" in text else re.sub(r"`[^`]*`", "", text)
    tag = re.search(rf"<\w[^<>]*(?:\shidden\b|{_HIDING_STYLE.pattern})", words, re.IGNORECASE)
    if not (mark := gm_mark(words) or comment_start(words) or (tag and tag[0])):
        return None
    span = text.span_at(max(text.find(mark), 0)) if isinstance(text, Text) else None
    hint = "move the secret to a chapter, or put the tag that prints this in a `gm` box"
    return Diagnostic("nothing can be hidden here, so players would read this", span, hint)


def suggests_gm(name: str) -> bool:
    """Whether a box's kind or a CSS class contains a word for the GM or for a secret."""
    return bool(re.search(rf"(?<![^\W_]){GM_WORD}", name, re.IGNORECASE))


def says_gm_only(label: str) -> bool:
    """Whether a title is just `GM only`, `Spoilers` or the like, or has that in brackets."""
    whole = rf"[\W_]*{_GM_ONLY_LABEL}[\W_]*|.*[(\[]{_GM_ONLY_LABEL}[)\]].*|.*\b[gd]m[ _-]only\b.*"
    return bool(re.fullmatch(whole, label, re.IGNORECASE))


def hiding_attribute(attributes: Mapping[str, str]) -> str | None:
    """The class, style or attribute with which a browser or another tool would hide an element."""
    for name in attributes.get("class", "").split():
        if suggests_gm(name) or name in _HIDING_CLASSES:
            return name
    if style := _HIDING_STYLE.search(attributes.get("style", "")):
        return style[0]
    for name, value in attributes.items():
        is_data_attribute = name.startswith("data-") and name != "data-note"
        if suggests_gm(name) or (is_data_attribute and says_gm_only(value)):
            return name
    return None
