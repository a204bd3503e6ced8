"""Recognises a brew: a book in one file, from the Homebrewery or GM Binder."""

from __future__ import annotations

import re

HEADER = re.compile(r"\s*```metadata[ \t]*\n((?:.*\n)*?)```[ \t]*(?:\n|\Z)")

_CLASSES = (
    "note|descriptive|monster|wide|classTable|spellList|toc|quote|artist|footnote|pageNumber|banner"
    r"|watermark|logo|(?:front|inside|part|back)Cover|watercolor\d+|imageMask\w+"
)
# For each sign: some text that the file must hold, which is quick to find, and then a pattern.
_SIGNS = {
    "{{": r"^[ >:-]*\{\{(?![<%-])(?:\"[^\"\n]*\"|[^\s\"(){}])+ *$(?s:.{0,20000}?)^[ >]*\}\} *$"
    rf"|\{{\{{(?:(?:{_CLASSES})(?:,| *$| +[^\s}}|])|(?:\w+Cover|pageNumber|watercolor\d+)\}}"
    r"|[\w#-]+,[\w#-]|(?!date:|time:)[a-z-]+:[^\s}]+(?:[ ,]|\}\}))",
    ":": r"\) ?\{[\w,-]*\b(?:width|height|position|float|mix-blend-mode):|^\{(?:color|text-align):",
    "class=": r"<div[^<>]* class=[\"'](?:[\w -]* )?"
    r"(?:pageNumber|classTable|descriptive|spellList|cover-header)\b",
    "<style": r"\.(?:phb|gmb)\b",
    "\\page": r"^\\pagebreak[nN]um|<div class=[\"']footnote|position: ?absolute|^```\n```$",
    "___": r"^___+ *\n(?:> ?##[^#].*\n(?:>.*\n){0,4}?> ?___|[-*] \*\*Casting Time)",
}
_CODE = re.compile(
    r"^(```++|~~~++)(?!ad-).*\n(?:.*\n)+?\1|`[^`\n]+`|\\\{\{|\{% raw(?s:.*?)endraw", re.MULTILINE
)


def is_brew(text: str) -> bool:
    likely = [sign for mark, sign in _SIGNS.items() if mark in text and re.search(sign, text, re.M)]
    prose = _CODE.sub(lambda code: code[0] * code[0].startswith("```\n```"), text) if likely else ""
    return bool(HEADER.match(text)) or any(re.search(sign, prose, re.M) for sign in likely)
