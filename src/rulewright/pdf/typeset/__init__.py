"""Lays out one part and paints it. The only package that imports WeasyPrint."""

import ctypes.util
import sys

from rulewright.pdf.typeset.swapping import replaced

if sys.platform == "linux":
    # Looking for Pango under its Windows and macOS names runs the C compiler dozens of times.
    with replaced(ctypes.util, "find_library", lambda _name: None):
        import weasyprint  # noqa: F401
