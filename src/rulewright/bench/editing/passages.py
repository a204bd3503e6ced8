"""The part of a file that the editor shows, and how an edit of it is saved."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from rulewright.bench.editing.source_text import LINE_END, Replacement, SourceText
from rulewright.sources.gm_marks import (
    GM_BOX,
    comment_start,
    gm_mark,
    is_gm_heading,
    is_hiding_style,
    suggests_gm,
)
from rulewright.sources.yaml_text import YAML_SUFFIXES

_TAG = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_BOX_OR_ELEMENT = re.compile(r"\[![^\]]*\]|:::.*|<\w[^<>]*>")
_YAML_COMMENT = re.compile(r"(?<!\S)#")
_KEY = re.compile(r"^[ \t>-]*([a-z][\w-]*|[GD]M[\w -]*):", re.MULTILINE)
"""Of a stat block or of front matter."""
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STYLED = re.compile(r"\{[^{}\s%]|^\}\}|<\w", re.MULTILINE)
"""What a brew's style sheet may hide."""
_STRUCTURE = re.compile(
    r"\{%|%\}|\{\{[^{}]*\b(?:if|and|or)\b|:::|<!--|-->|%%|\{#\s|#\}|^\[[^\]]*\]:", re.MULTILINE
)
"""What may open or close hidden text, or define a note that only hidden text calls."""


def lines_of(source: SourceText) -> list[str]:
    return LINE_END.split(source.text)


def passage_around(source: SourceText, index: int) -> range:
    """The lines of the block or the definition that has a line, all counted from 0."""
    lines = lines_of(source)
    index = max(0, min(index, len(lines) - 1))
    match PurePosixPath(source.path).suffix.lower():
        case ".yaml" | ".yml":
            return _entry(lines, index)
        case ".csv" | ".tsv":
            return range(len(lines))
    # `---` ends the front matter.
    above = (n + 1 for n in range(index - 1, -1, -1) if lines[n].strip() in ("", "---"))
    below = (n for n in range(index + 1, len(lines)) if not lines[n].strip())
    return range(next(above, 0), next(below, len(lines)))


def _entry(lines: Sequence[str], index: int) -> range:
    """An entry of one of a YAML file's sections, such as one table."""
    indents = {
        # A list's items may stand level with its key.
        n: len(line) - len(line.lstrip(" ")) + line.lstrip().startswith("- ")
        for n, line in enumerate(lines)
        if line.strip() and not line.lstrip().startswith("#")
    }
    section = max((n for n, indent in indents.items() if n <= index and not indent), default=0)
    depth = next((indent for n, indent in indents.items() if section < n <= index), 0)
    starts = [n for n, indent in indents.items() if indent <= depth]
    first = max((n for n in starts if n <= index), default=0)
    following = min((n for n in starts if n > index), default=len(lines))
    return range(first, max([index, *(n for n in indents if n < following)]) + 1)


def may_hide_text(text: str) -> bool:
    """Whether any of it could be missing from the players' copy."""
    code = _STRING.sub("", " ".join(_TAG.findall(text)))
    is_marked = any(map(suggests_gm, [code, *_BOX_OR_ELEMENT.findall(text)]))
    is_marked |= bool(re.search(GM_BOX, text)) or is_hiding_style(text)
    is_marked |= any(suggests_gm(_WORD_BREAK.sub(" ", key)) for key in _KEY.findall(text))
    is_marked |= any(map(is_gm_heading, re.findall(r"\bname: (.{1,80})", text)))
    return bool(is_marked or "variant" in code or gm_mark(text) or comment_start(text))


def may_show_hidden_text(source: SourceText, passage: range) -> bool:
    """For a passage of which the players' copy prints a line."""
    text = "\n".join(lines_of(source)[passage.start : passage.stop])
    if _STYLED.search(text) and is_hiding_style(source.text):
        return True
    return may_hide_text(text) or bool(_STRUCTURE.search(text) and may_hide_text(source.text))


def has_yaml_comment(source: SourceText, passage: range) -> bool:
    lines = lines_of(source)[passage.start : passage.stop]
    return source.path.lower().endswith(YAML_SUFFIXES) and any(map(_YAML_COMMENT.search, lines))


def with_passage(source: SourceText, passage: range, text: str) -> bytes:
    """The file with other text for those lines. A line that stays keeps its own line end."""
    old, new = lines_of(source)[passage.start : passage.stop], LINE_END.split(text)
    starts = source.line_starts()
    old_ends = [found[0] for found in LINE_END.finditer(source.text)]
    ends = [source.line_end] * len(new)
    for before, after, size in SequenceMatcher(None, old, new).get_matching_blocks():
        kept = old_ends[passage.start + before :][:size]
        ends[after : after + len(kept)] = kept
    # The end of the last line is outside the passage.
    joined = "".join(line + end for line, end in zip(new, [*ends[:-1], ""], strict=True))
    end = starts[passage.stop - 1] + len(old[-1])
    return source.replaced([Replacement(starts[passage.start], end, joined)])
