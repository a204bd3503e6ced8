"""Finds the styles. Each is a folder whose `MOTIFS` maps names to functions that draw a scene."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from rulewright.art.scene import Motif


def style_names() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))


def motifs_of(style: str) -> Mapping[str, Motif]:
    motifs: Mapping[str, Motif] = import_module(f"rulewright.art.{style}").MOTIFS
    return motifs
