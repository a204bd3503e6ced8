"""Every function of WeasyPrint's that we replace, and the one way in which that is done.

None is a public interface, so the version is pinned, and a test fails if any of them changes.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

PATCHES = {
    # For speed: styles and cells repeat themselves, so each of these answers is remembered.
    "StyleFor": ("css",),
    "resolve_percentages": ("layout.inline", "layout.table", "layout.block", "layout.absolute"),
    "strut": ("layout.inline",),
    "can_break_text": ("layout.inline", "layout.preferred"),
    "table_cell_min_max_content_width": ("layout.preferred",),
    # For speed: plain text is shaped only once.
    "split_first_line": ("layout.inline", "layout.preferred"),
    "create_layout": ("layout.inline",),
    "get_next_linebox": ("layout.inline",),
    # For speed: reading a font's file, for each document.
    "Font": ("pdf.stream",),
    # For speed: most pages have nothing in their margins.
    "make_margin_boxes": ("layout",),
    # For tags, page numbers and the proof, which need to know what is painted where.
    "draw_stacking_context": ("draw",),
    "draw_inline_level": ("draw",),
    "draw_text": ("draw",),
    "draw_replacedbox": ("draw",),
    "draw_background": ("draw",),
    "draw_first_line": ("draw.text",),
    # For the figures in our charts and dice: text in a drawing cannot ask for a font's features.
    "Style": ("svg.text",),
    # For dice in text that is set in capitals.
    "transform": ("formatting_structure.boxes",),
    # For emoji in a chart's labels.
    "Node": ("svg",),
}
"""For each function, the modules of `weasyprint` that call it."""


@contextmanager
def monkeypatch(module: object, name: str, replacement: object) -> Iterator[None]:
    """Only for the length of our own call: the program that imports us may use the library too."""
    original = getattr(module, name)
    setattr(module, name, replacement)
    try:
        yield
    finally:
        setattr(module, name, original)


class _LateModule(ModuleType):
    """Stands for a module of functions and classes, which is imported when one is called."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **named: getattr(import_module(self.__name__), name)(*args, **named)


@contextmanager
def imported_late(*names: str) -> Iterator[None]:
    """Whatever imports these modules inside this gets stand-ins for them."""
    absent = [name for name in names if name not in sys.modules]
    sys.modules.update({name: _LateModule(name) for name in absent})
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


@contextmanager
def patched(**replacements: Callable[..., Any]) -> Iterator[None]:
    with ExitStack() as stack:
        for name, replacement in replacements.items():
            for module in PATCHES[name]:
                holder = import_module(f"weasyprint.{module}")
                stack.enter_context(monkeypatch(holder, name, replacement))
        yield


@contextmanager
def computed_by(**functions: Callable[..., Any]) -> Iterator[None]:
    """Replace the functions that compute these style properties."""
    table = import_module("weasyprint.css.computed_values").COMPUTER_FUNCTIONS
    originals = {name: table[name] for name in functions}
    table.update(functions)
    try:
        yield
    finally:
        table.update(originals)
