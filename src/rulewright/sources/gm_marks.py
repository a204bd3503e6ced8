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
    r"secret[oe]?|spoiler|hidden|hide|private|redacted|classified|geheim(?:nis)?|versteckt|caché"
    r"|segre[dt]o|oculto|nascosto|tajne|sekret|секрет"
)
GM_WORD = rf"(?:{_ROLES}|{_SECRETS})(?:only|note)?s?(?![^\W_])"
_BOX_OPENING = r"\[! ?|:::+ *\{? *\.?|(?:!!!|\?\?\?\+?|///+) +(?:ad-)?|[`~]{3} ?ad-|\{\{(?:[<%] *)?"
GM_BOX = rf"(?i:(?:{_BOX_OPENING}){GM_WORD})"
"""The start of a box that is hidden, in any tool's syntax and under any of its names."""
_ROLE_ONLY = rf"(?:for )?(?:the )?(?:{_ROLES})(?:['’]?s)?[ _-]?(?:eyes[ _-])?only"
_GM_ONLY_LABEL = rf"(?:{_ROLE_ONLY}|gm|dm|{_SECRETS})s?"
"""A label that means "do not show this", as opposed to one that only names a topic."""
_GM_TEXT_NAME = re.compile(
    r"(?i)(?:[gd]m|(?:game|dungeon) ?master|referee|keeper|warden|judge|private|secret|hidden)"
    r"(?:['’]?s)? ?(?:notes?|text|box|info|secrets?|description)"
)

_CONDITION = r"\{\ ?%[-+]?\ *(?:el)?if\b[^{}]{0,80}?\b(?:gm|variant)\b"
_MARK = re.compile(
    rf"""(?: \[!\ ?                      # [!gm]
           | !\[(?=\w+\](?![(\[]))       # ![gm]
           | \[/                         # [spoiler] … [/spoiler]
           | </                          # <secret> … </secret>
           | (?:^|(?<!\S):):{{2,}}\ *\{{?\.?  # ::: gm, but not Skill :: Hide
           | ^:::+\ *\{{[^{{}}]{{0,40}}?\b  # ::: {{class="gm"}}
           | ^[!?;/]{{3}}\+?\ +          # !!! gm
           | \{{\ ?%?\ *if\ +            # {{ % if gm % }}
           | \{{:?[^{{}}]{{0,40}}?(?<!\w)\.  # [text]{{.gm}}
         ){GM_WORD}
       | {_CONDITION}
       | <[gd]m(?:[-_]?only)?>
       | (?-i:\{{(?:[gd]m(?:[-_]?only)?|hidden)\}})
       | (?<!\S)\#(?:[gd]m[-_]?only|secret|spoiler)s?(?![\w-])
       | (?<!\w)\|\|[^\s|](?:[^|\n]*[^\s|])?\|\|  # Discord
       | \S!<(?!\w)                      # Reddit
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MAY_HOLD_MARK = re.compile(r"[\[<{#]|::|[!?;/]{3}|\|\|")
_COMMENT_START = re.compile(r"<!--|<!—|(?<![\w%])%%|\{#\s|\{#[^{}]*#\}|\{::comment|\{/\*|\{>>")
_OPENS, _CLOSES = r"(?:<!--|%%|\{#)\s*", r"\W*?(?:-->|%%|#\})"
_INEFFECTIVE_HIDING = re.compile(
    rf"{_OPENS}(?:/|end[ :_-]*)(?:of )?{_GM_ONLY_LABEL}{_CLOSES}"
    rf"|^{_OPENS}(?:(?:begin|start)[ :_-]*)?{_GM_ONLY_LABEL}"
    rf"(?:[ :_-]*(?:start|begin|end|below|from here|section))?{_CLOSES}\s*$"
    # Conditions that are always true.
    r"""|\{%[-+]?\s*if\s+(?:(?:(?:gm|variant)\b[^{}]{0,80}\sor\s+)?["']\w+["']"""
    r"|gm\s+is\s+(?:defined|not\s+none))\s*[-+]?%\}"
    # Handlebars, Hugo and the Homebrewery. In a draft, the text between such tags would print.
    rf"|\{{\{{(?:[-\s]*#?if\s+\.?[gd]m\b|[<%]\s*{GM_WORD}|{GM_WORD}[\w,]*\s*$)",
    re.IGNORECASE,
)
INVISIBLE_STYLE = r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
_HIDING_STYLE = re.compile(
    rf"{INVISIBLE_STYLE}|(?<![\w-])color\s*:\s*transparent"
    r"|(?<![\w-])(?:opacity|font-size|(?:max-)?height)\s*:\s*0+(?:\.0+)?(?![.0-9])",
    re.IGNORECASE,
)
_HIDING_CLASSES = frozenset(["d-none", "invisible", "no-print", "noprint", "sr-only"])
_ORDINARY_CLASS = re.compile(r"\b(?:narrator|storyteller|(?<!game-)(?<!dungeon-)master)\b(?!-only)")
"""Words for the GM that are more likely to name a style, as in `master-map`."""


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
    found = ("%" in line or "<!" in line or "{" in line) and _INEFFECTIVE_HIDING.search(line)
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
    """Whether a tag or a setting's value is just `gm-only`, `secret` or the like."""
    return _has_label(label, _GM_ONLY_LABEL)


def names_gm_text(name: str) -> bool:
    """Whether a field or a style is for the GM alone, as `Secret` and `Keeper's notes` are."""
    return says_gm_only(name) or bool(_GM_TEXT_NAME.fullmatch(name))


def is_gm_title(title: str) -> bool:
    """Whether a box's title warns players off. `Hide` and `Secrets` only name a topic."""
    is_keyword = title.islower() and says_gm_only(title)
    return is_keyword or _has_label(title, f"(?:{_ROLE_ONLY}|gm|dm|spoiler)s?")


def is_gm_heading(heading: str) -> bool:
    """Whether a heading says `GM only` or the like. `GM` and `Spoilers` only name a topic."""
    return _has_label(heading, _ROLE_ONLY)


def _has_label(text: str, label: str) -> bool:
    """Whether `text` is the label, has it in brackets, or says `GM only` anywhere."""
    pattern = rf"[\W_]*{label}[\W_]*|.*[(\[]{label}[)\]].*|.*\b[gd]m[ _-]only\b.*"
    return bool(re.fullmatch(pattern, text, re.IGNORECASE))


def is_hiding_style(style: str) -> bool:
    return bool(_HIDING_STYLE.search(style))


def hiding_attribute(attributes: Mapping[str, str]) -> str | None:
    """The class, style or attribute with which a browser or another tool would hide an element."""
    for name in attributes.get("class", "").split():
        if suggests_gm(_ORDINARY_CLASS.sub("", name)) or name in _HIDING_CLASSES:
            return name
    if style := _HIDING_STYLE.search(attributes.get("style", "")):
        return style[0]
    for name, value in attributes.items():
        is_data_attribute = name.startswith("data-") and name != "data-note"
        is_hiding = suggests_gm(name) and name != "aria-hidden"
        if is_hiding or (is_data_attribute and says_gm_only(value)):
            return name
    return None
