"""Fills in the CSS variables by which a screen's or a card's blocks are sized and placed."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from rulewright.typeset.parts import Part

BLOCK_ID_PREFIX = "_block-"
_PLACEHOLDER = re.compile(r'(?<= style=")--block:(\d+)(?=">)')
"""Where a template leaves room for a block's variables."""


def with_variables(part: Part, variables: Callable[[int], Mapping[str, str]]) -> Part:
    """`variables` gives the names and values for the block with each number."""

    def declarations(found: re.Match[str]) -> str:
        return ";".join(f"--{name}:{value}" for name, value in variables(int(found[1])).items())

    return replace(part, html=_PLACEHOLDER.sub(declarations, part.html))
