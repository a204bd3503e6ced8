"""The kinds of PDF that a printer is sent. The kind decides which checks apply."""

from __future__ import annotations

from typing import Literal

DocumentKind = Literal["book", "zine", "cover", "loose", "imposed"]
"""A book's pages; a stapled zine with its own covers; a wrap-around cover; single pieces such as
screens and character sheets; or sheets that hold several pages each."""

BOUND_KINDS: tuple[DocumentKind, ...] = ("book", "zine")
