"""Finds which dialects a file uses. A file that uses none loads none of their modules."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib import import_module

from rulewright.document.dialects.dialect import Dialect, FileFacts
from rulewright.project.brews import is_brew

# The start of a line, after the marks of any lists and quotations.
_LINE = r"^(?:[ \t>]|[-+*:] |[0-9]+[.)] )*+"
_FENCE = r"(?:```|~~~) ?"

# For each dialect: some text that the file must hold, which is quick to find, and then a pattern.
# Their steps are taken in this order.
_SIGNS: Mapping[str, Mapping[str, str]] = {
    "homebrewery.Homebrewery": {},
    "obsidian.Obsidian": {
        "^": r"(?:^|[ >|\]])\^[A-Za-z0-9-]+ *$",
        "![[": "",
        "![": r"#(?:left|right|center|token)\)|[\[|](?:left|right|center)[|\]]",
        " [": r"[-+*] \[[^\w ]\] ",
        "excalidraw-plugin": "",
        "[!infobox": "",
    },
    "admonition.Admonition": {"ad-": rf"(?:{_FENCE}|[!?]{{3}}\+? )ad-"},
    "fantasy_statblocks.FantasyStatblocks": {"statblock": rf"{_FENCE}statblock|^statblock:"},
    "theme_callouts.ThemeCallouts": {
        "[!": r"(?i)\[!(?:infobox|aside|metadata|recite|statblocks|(?:multi-)?column|grid|masonry"
        r"|cards|caption|kanban|table|blank)"
    },
    "note_fields.NoteFields": {"`": r"`(?:\$?=|[A-Z]+\[|pf2:)"},
    "dice_roller.DiceRoller": {"dice": r"dice(?:-mod|[+-])?:"},
    "mkdocs.MkDocs": {
        "!!!": rf"{_LINE}!!!",
        "???": rf"{_LINE}\?\?\?",
        "///": rf"{_LINE}///",
        '=== "': "",
        "8<-": r"8<-+ +[\"'\[]",
        "include-markdown": "",
        "--}": "",
        "++}": "",
        "{>>": "",
        "~~}": "",
        "#only-": "",
    },
    "kramdown.Kramdown": {"{:": "", "-+-": ""},
    "liquid.Liquid": {
        "{%": r"\{%-?\s*(?:assign|capture|comment|highlight|link|post_url|unless"
        r"|include(?:_relative)? +[\w/-]+\.\w)",
        "site.": r"\{[{%][^{}]*\bsite\.(?:baseurl|url|github|data|pages|posts|collections)\b",
        "_url": r"\| *(?:relative|absolute)_url",
    },
    "docusaurus.Docusaurus": {
        ":::": r":::\w+\[",
        "import ": r"^import .* from ['\"][@./]",
        "{/*": "",
    },
    "hugo.Hugo": {"{{<": "", "{{%": ""},
    "extras.Extras": {
        ": ": r"^[ \t>]*: ",
        "::": rf"{_LINE}\*\*[^*\n]+\*\* *::",
        "*[": rf"{_LINE}\*\[.*\]:",
        "markdown": r"<[^<>]* markdown\b",
        "TOC": r"\[_?TOC_?\]",
        "[toc]": "",
        ":": r"(?<![\w/]):[a-z0-9+][\w+-]*:(?!\w)",
    },
    "unprintable.Unprintable": {
        "```": rf"{_FENCE}\w",
        "~~~": rf"{_FENCE}\w",
        "$": r"\$\$|\$\S[^$\n]*\$",
        "\\(": "",
        "\\[": "",
    },
}
_OF_GENERATOR = {
    "mkdocs": ["mkdocs.MkDocs"],
    "jekyll": ["kramdown.Kramdown", "liquid.Liquid"],
    "docusaurus": ["docusaurus.Docusaurus"],
    "hugo": ["hugo.Hugo"],
}


def dialects_of(file: FileFacts) -> list[Dialect]:
    known = {*_OF_GENERATOR.get(file.generator, ())}
    if file.is_in_vault:
        known.add("obsidian.Obsidian")
    if file.is_jekyll_page and re.search(r"\{[{%][^{}]*\b(?:site|page)\.", file.text):
        known.add("liquid.Liquid")
    if file.path.lower().endswith(".mdx"):
        known.add("docusaurus.Docusaurus")
    if is_brew(file.text, file.own_names, file.own_classes):
        known.add("homebrewery.Homebrewery")
    names = (name for name, signs in _SIGNS.items() if name in known or _shows(file.text, signs))
    return [_dialect(name)(file) for name in names]


def _shows(text: str, signs: Mapping[str, str]) -> bool:
    return any(mark in text and re.search(sign, text, re.M) for mark, sign in signs.items())


def _dialect(name: str) -> type[Dialect]:
    module, _, kind = name.partition(".")
    found: type[Dialect] = getattr(import_module(f"{__package__}.{module}"), kind)
    return found
