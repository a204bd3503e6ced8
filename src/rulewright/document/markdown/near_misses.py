"""Lines of a paragraph that were surely meant as syntax, and would print as they are."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rulewright.document.box_kinds import BoxKinds
from rulewright.document.markdown.blocks import DELIMITER_ROW
from rulewright.document.tags.calls import BLOCK_EMBEDS, INLINE_EMBEDS
from rulewright.document.tags.rule_functions import VALUE_TAGS
from rulewright.sources.gm_marks import gm_mark

_TAG_NAMES = "|".join(BLOCK_EMBEDS + INLINE_EMBEDS + VALUE_TAGS)
_SINGLE_BRACES = re.compile(rf"(?<![{{\\`])\{{ *((?:{_TAG_NAMES})\([^{{}}]*\)) *\}}")
_SIZED_PICTURE = re.compile(r"\]\([^() ]+ =[0-9%]*x[0-9%]*\)")


def near_misses(paragraph: Sequence[str], kinds: BoxKinds) -> Iterator[tuple[int, str, str]]:
    """Each one's index, with a message and a hint."""
    is_ruled = False
    for index, line in enumerate(paragraph):
        name = line[2:].partition("]")[0] if line.startswith("[!") else ""
        # One for the GM is an error, which `leaks` reports.
        if name and kinds.kind(name) not in (None, "gm"):
            hint = f"start the box with `> [!{name}]`, after a blank line"
            yield index, "this opens no box, and is printed as text", hint
        elif re.fullmatch(r'(?:!!!|\?\?\?\+?) ([a-z]+)(?: ".*")? *', line) and not gm_mark(line):
            yield index, "this opens no box, and is printed as text", "indent the text under it"
        elif re.match(r"#{2,6}[^\W\d]", line):
            yield index, "this heading is printed as plain text", "put a space after the `#`s"
        elif "|" in line and DELIMITER_ROW.match(line.strip()):
            is_ruled = True
            hint = "give the header and the row of dashes the same number of cells"
            yield index, "this table is printed as plain text", hint
        elif "![" in line and _SIZED_PICTURE.search(re.sub(r"`[^`]*`", "", line)):
            hint = "give its size after the brackets, as in `![…](map.png){width=60%}`"
            yield index, "this picture is printed as plain text", hint
        elif "{" in line and (call := _SINGLE_BRACES.search(re.sub(r"`[^`]*`", "", line))):
            hint = f"double the braces: `{{{{ {call[1]} }}}}`"
            yield index, "this is printed as plain text", hint
    rows = [index for index, line in enumerate(paragraph) if re.match(r"\|.+\|.+\|", line)]
    if len(rows) > 1 and not is_ruled:
        hint = "put a row such as `|---|---|` under its header, and no blank line inside it"
        yield rows[0], "this table is printed as plain text", hint
