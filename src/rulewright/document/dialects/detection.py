"""Finds which dialects a file uses. A file that uses none loads none of their modules."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib import import_module

from rulewright.document.dialects.dialect import Dialect, FileFacts
from rulewright.project.brews import is_brew

_LINE = r"^(?:[ \t>]|[-+*:] |[0-9]+[.)] )*"
_FENCE = r"(?:```|~~~) ?"

# For each dialect: some text that the file must hold, which is quick to find, and then a pattern.
_SIGNS: Mapping[str, Mapping[str, str]] = {
    "homebrewery.Homebrewery": {},
    "obsidian.Obsidian": {
        "^": r"(?:^|[ >|\]])\^[A-Za-z0-9-]+ *$",
        "![[": "",
        "![": r"#(?:left|right|center|token)\)|[\[|](?:left|right|center)[|\]]",
        " [": rf"{_LINE}[-+*] \[[^\w ]\] ",
        "excalidraw-plugin": "",
    },
    "admonition.Admonition": {"ad-": rf"(?:{_FENCE}|[!?]{{3}}\+? )ad-"},
    "fantasy_statblocks.FantasyStatblocks": {"statblock": rf"{_FENCE}statblock|^statblock:"},
    "dice_roller.DiceRoller": {"dice": r"dice(?:-mod|[+-])?:"},
    "mkdocs.MkDocs": {
        "!!!": rf"{_LINE}!!!",
        "???": rf"{_LINE}\?\?\?",
        "///": rf"{_LINE}///",
        '=== "': "",
        "8<-": "",
        "include-markdown": "",
        "{--": "",
        "{++": "",
        "{>>": "",
        "{~~": "",
        "#only-": "",
    },
    "kramdown.Kramdown": {"{:": "", "-+-": ""},
    "liquid.Liquid": {
        "{%": r"\{%-?\s*(?:assign|capture|comment|highlight|link|post_url|unless"
        r"|include(?:_relative)? +\w|(?:for|if) [^%]*\b(?:site|page)\.)",
        "{{": r"\{\{-?\s*(?:site|page)\.|\| *(?:relative|absolute)_url",
    },
    "docusaurus.Docusaurus": {":::": r":::\w+\[", "import ": r"^import .* from ['\"]", "{/*": ""},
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
        "$": r"\$\$|\$\S[^$\n]*[\\^_=]",
        "\\(": "",
        "\\[": "",
        "`": r"`(?:\$?=|[A-Z]+\[)",
    },
}
_OF_GENERATOR = {
    "mkdocs": ["mkdocs.MkDocs"],
    "jekyll": ["kramdown.Kramdown", "liquid.Liquid"],
    "docusaurus": ["docusaurus.Docusaurus"],
    "hugo": ["hugo.Hugo"],
}


def dialects_of(file: FileFacts) -> list[Dialect]:
    known = [*_OF_GENERATOR[file.site.generator]] if file.site else []
    known += ["obsidian.Obsidian"] * file.is_in_vault
    known += ["homebrewery.Homebrewery"] * is_brew(file.text)
    known += ["docusaurus.Docusaurus"] * file.path.lower().endswith(".mdx")
    names = (name for name, signs in _SIGNS.items() if name in known or _shows(file.text, signs))
    return [_dialect(name)(file) for name in names]


def _shows(text: str, signs: Mapping[str, str]) -> bool:
    return any(mark in text and re.search(sign, text, re.M) for mark, sign in signs.items())


def _dialect(name: str) -> type[Dialect]:
    module, _, kind = name.partition(".")
    found: type[Dialect] = getattr(import_module(f"{__package__}.{module}"), kind)
    return found
