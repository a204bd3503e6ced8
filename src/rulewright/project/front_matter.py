"""Reads the settings at the top of a chapter's file, and whether they hide it from players."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date

import yaml

from rulewright.diagnostics import BookError, Text, fault
from rulewright.project.brews import HEADER as BREW_HEADER
from rulewright.project.sites import read_toml
from rulewright.sources.foreign_yaml import NO, YES, read_foreign_yaml
from rulewright.sources.gm_marks import GM_WORD, says_gm_only

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n((?:.*\n)*?)\+\+\+[ \t]*(?:\n|\Z)")
_JSON = re.compile(r'\s*(\{[ \t]*\n[ \t]*"(?:.*\n)*?\}|\{ *"\w+" *:.*\})[ \t]*(?:\n|\Z)')
_FRONT_MATTER_START = re.compile(r"\s*(?:---|\+\+\+)[ \t]*\n((?:.+\n?)*)")
# A key at the margin, and its value with any indented lines.
_FIELD = re.compile(r"^([\"']?[\w$][\w .$\"'/-]*):(?!\S)(.*(?:\n[ \t].*)*)", re.MULTILINE)
# At any depth, in YAML, TOML or JSON.
_HIDING_FIELD = re.compile(
    r"(?:^[ \t-]*|[{,] *|^_?build\.)[\"']?"
    r"([gd]m(?:[-_ ]?only)?|secret|spoiler|hidden|private|draft|unlisted"
    r"|headless|render|(?:dg-)?publish(?:ed)?|visibility|(?:pub|(?:un)?publish|expiry)date)"
    # The value may stand alone on the next line.
    r"[\"']?[ \t]*[:=]((?:[ \t]*(?:#.*)?\n[ \t-]++(?![^:=\n]*[:=]\s))?[^,}\n]*)",
    re.IGNORECASE | re.MULTILINE,
)
_UNCLEAR_FIELD = re.compile(
    rf"^(?:(?:is|for)[-_]?)?{GM_WORD}(?:[-_ ]only)? *[:=] *true\b"
    r"|^(?:players?|public) *[:=] *false\b|^(?:audience|variant) *[:=] *[\"']?[gd]m\b",
    re.IGNORECASE | re.MULTILINE,
)
_TAGS_FIELD = re.compile(r"^(?:tags?|cssclass(?:es)?) *[:=](.*(?:\n[ \t-].*)*)", re.MULTILINE)
_NOT_THE_VALUE = re.compile(r"#.*|(?<!\S)[!&]\S*|[\[\]]|\n[ \t-]+")
"""Comments, YAML's tags and anchors, and the marks of a list."""
_YES = (*YES, "only")


def is_for_gm(text: Text) -> bool | None:
    """Whether the front matter hides the file from players; None if it does not say.

    This is stricter than `read_front_matter`, because a misreading here would print a secret.
    """
    header = BREW_HEADER.match(text)
    front_matter = header or _FRONT_MATTER.match(text) or _TOML.match(text) or _JSON.match(text)
    if not (block := front_matter or _FRONT_MATTER_START.match(text)):
        return None
    own_answers, hidden = [], None
    # Under another key, as in `cover: {hidden: true}`, another tool's key is not about the file.
    top_level = read_front_matter(text)[0]
    is_for_all = not top_level or "cascade" in top_level
    for field in _HIDING_FIELD.finditer(text, *block.span(1)):
        name, answer = field[1].lower(), _answer(field[2])
        is_ours, span = name.startswith("gm"), text.span_at(field.start(1))
        # A brew's `published` only says whether its site lists it.
        if header and "publish" in name:
            continue
        if _hides(name, answer) and not front_matter:
            hint = "write `gm: true` between two lines of `---`"
            raise fault("this is not front matter, so the file is not hidden", span, hint)
        if front_matter and is_ours and answer not in _YES + NO:
            hint = "write `gm: true` to keep this file from players; for a name, use another key"
            raise fault(f"`{field[1]}` takes `true` or `false`", span, hint)
        if is_ours and front_matter:
            own_answers.append(answer in _YES)
        elif _hides(name, answer):
            # Hugo's `render` always stands under `build`.
            counts_anywhere = name.startswith("dm") or name == "render"
            hidden = True if name in top_level or is_for_all or counts_anywhere else hidden
    if own_answers:
        return any(own_answers)
    if not hidden:
        _refuse_unclear_fields(text, *block.span(1))
    return hidden


def _refuse_unclear_fields(text: Text, start: int, end: int) -> None:
    """Raise if the front matter suggests that its file is for the GM, but does not hide it."""
    hint = "add `gm: true` to keep this file from players, or `gm: false` to show it"
    if field := _UNCLEAR_FIELD.search(text, start, end):
        raise fault(f"`{field[0]}` does not hide a file", text.span_at(field.start()), hint)
    for tags in _TAGS_FIELD.finditer(text, start, end):
        if tag := next(filter(says_gm_only, re.split(r"[\s,/]+", tags[1])), None):
            message = f"the tag `{tag.strip('[]#-')}` does not hide a file"
            raise fault(message, text.span_at(tags.start()), hint)


def _answer(typed: str) -> str:
    """A value that may hide its file. Alone or in quotes, `#secret` is a tag and no comment."""
    is_quoted = typed.lstrip().startswith(("'", '"'))
    bare = "" if is_quoted else _NOT_THE_VALUE.sub(" ", typed).strip()
    return _scalar(bare or typed).lower()


def _hides(name: str, answer: str) -> bool:
    """Whether a field hides its file. The keys of Jekyll, Hugo, Docusaurus and Obsidian count."""
    if name.endswith("date"):
        day = re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", answer)
        is_expiry = name in ("expirydate", "unpublishdate")
        return day is not None and (day[0] > date.today().isoformat()) != is_expiry
    if "publish" in name:
        return answer in NO
    if name == "render":
        return answer in ("never", "false")
    if name == "draft" and answer == "1":
        return True
    return says_gm_only(answer) if name == "visibility" else answer in _YES


def read_front_matter(text: str) -> tuple[dict[str, str], int]:
    """The fields, and the offset at which the body starts.

    Other tools write YAML that a strict reader refuses, so each field is read by itself.
    """
    if found := _TOML.match(text):
        typed = read_toml(found[1], text.source.path if isinstance(text, Text) else "")
        return {name.lower(): _from_toml(value) for name, value in typed.items()}, found.end()
    found = _FRONT_MATTER.match(text) or BREW_HEADER.match(text) or _JSON.match(text)
    if not found:
        return {}, 0
    if found[1].lstrip().startswith("{"):
        with suppress(BookError):
            flow = read_foreign_yaml(found[1], "the front matter")
            return {k.lower(): v for k, v in flow.items() if isinstance(v, str)}, found.end()
    fields = _FIELD.findall(found[1])
    rest = _FIELD.sub("", found[1])
    # Text between two horizontal rules is not front matter.
    has_other_text = re.search(r"^[^\s#\]}-]", rest, re.MULTILINE) if fields else rest.strip()
    if has_other_text:
        return {}, 0
    return {name.strip("\"' ").lower(): _scalar(value) for name, value in fields}, found.end()


def _from_toml(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _scalar(typed: str) -> str:
    """One front-matter value as plain text, without its quotes or a trailing comment."""
    if typed.strip().startswith(("'", '"', ">", "|")):
        with suppress(yaml.YAMLError):
            if isinstance(value := yaml.load(typed, yaml.CBaseLoader), str):
                return " ".join(value.split())
    # A title such as `Room #3` is taken whole, though YAML would cut it short.
    comment = r"\s#.*" if typed.partition("#")[0].strip().lower() in YES + NO else r"\s# .*"
    return " ".join(re.sub(comment, "", typed).split())
