"""What people type by mistake, in a tag or in Markdown, and what to write in its place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rulewright.render.prose.blocks import DELIMITER_ROW
from rulewright.render.prose.boxes import box_kind
from rulewright.render.prose.calls import BLOCK_EMBEDS, INLINE_EMBEDS
from rulewright.render.prose.questions import PRINTED

_FIGURE = r"(chance|mean|stdev|value)"
_SINGLE_BRACES = re.compile(
    rf"(?<![{{\\`])\{{ *((?:{'|'.join(BLOCK_EMBEDS + INLINE_EMBEDS + PRINTED)})\([^{{}}]*\)) *\}}"
)
_SLIPS = (
    (
        rf"^\{{\{{\s*{_FIGURE}\(\s*([^\"'“”‘’„]+?)\s*\)\s*\}}\}}",
        r'a formula goes in quotes: `\1("\2")`',
    ),
    (
        rf"^\{{\{{\s*{_FIGURE}\(\s*\"([^']*\"[^']*\"[^']*)\"\s*\)\s*\}}\}}",
        r"around a formula that has quotes of its own, use single ones: `\1('\2')`",
    ),
    (r"\b(table|chart|entries|ref|cell|rows)\(\s*(\w+)\s*[,)]", r'a name goes in quotes: `"\2"`'),
    (r"^[^{]*\{\{[^{]*[\"'],\s*(\w+):", r"an option takes `=` here: `\1=…`"),
    (r"\b(\w+)=(?i:yes|on)\b", r"write `\1=true`"),
    (r"\b(\w+)=(?i:no|off)\b", r"write `\1=false`"),
    (r"[(,]\s*(\w+)=([^\W\d][\w-]*)\s*[,)]", r'a word goes in quotes: `\1="\2"`'),
    (
        r"\)\s*\|\s*((?:percent|decimal|fraction|integer|bonus)(?: \d+)?)\s*\}\}",
        r'in a chapter, a format goes inside the brackets: `format="\1"`',
    ),
    (r"^\{\{\s*(\w+\[[^']*?)\s*\}\}", r"to look a cell up, write `{{ value('\1') }}`"),
    (r"^\{%\s*(\w+\(.*\))\s*%\}", r"a call goes in double braces: `{{ \1 }}`"),
)
_UNLESS_MISSPELT = (
    (r"^\{\{\s*(\w+)\s*\}\}", r'for an option or a mechanic, write `{{ value("\1") }}`'),
    (r"^\{%\s*(if|elif)\s+(?!.*holds)([^']*?)\s*%\}", r"to ask the rules, write `\1 holds('\2')`"),
)


def near_misses(paragraph: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """The index of each line that was surely meant as syntax, with a message and a hint."""
    is_ruled = False
    for index, line in enumerate(paragraph):
        kind = line.startswith("[!") and box_kind(line[2:].partition("]")[0])
        # One for the GM is an error, which `gm_text` reports.
        if kind and kind != "gm":
            hint = f"start the box with `> [!{kind}]`, after a blank line"
            yield index, "this opens no box, and is printed as text", hint
        elif re.match(r"#{2,6}[^\W\d]", line):
            yield index, "this heading is printed as plain text", "put a space after the `#`s"
        elif "|" in line and DELIMITER_ROW.match(line.strip()):
            is_ruled = True
            hint = "give the header and the row of dashes the same number of cells"
            yield index, "this table is printed as plain text", hint
        elif "{" in line and (call := _SINGLE_BRACES.search(re.sub(r"`[^`]*`", "", line))):
            hint = f"double the braces: `{{{{ {call[1]} }}}}`"
            yield index, "this is printed as plain text", hint
    rows = [index for index, line in enumerate(paragraph) if re.match(r"\|.+\|.+\|", line)]
    if len(rows) > 1 and not is_ruled:
        hint = "put a row such as `|---|---|` under its header, and no blank line inside it"
        yield rows[0], "this table is printed as plain text", hint


def hint_for(tag: str, usual: str | None) -> str | None:
    """For a tag that has failed. `usual` is what the failure alone suggests."""
    is_misspelt = usual is not None and usual.startswith("did you mean")
    slips = _SLIPS if is_misspelt else _SLIPS + _UNLESS_MISSPELT
    return next((found.expand(h) for slip, h in slips if (found := re.search(slip, tag))), usual)
