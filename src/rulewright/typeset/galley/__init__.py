"""The galley: sets and paints blocks and pages. The only package that imports WeasyPrint."""

import ctypes.util
import sys

from rulewright.typeset.galley.patches import imported_late, monkeypatch

# We cut fonts down ourselves, and WeasyPrint's tools for that take a third of its time to load.
with imported_late("fontTools.subset", "fontTools.varLib.instancer"):
    if sys.platform == "linux":
        # Looking for Pango under its Windows and macOS names runs the C compiler dozens of times.
        with monkeypatch(ctypes.util, "find_library", lambda _name: None):
            import weasyprint
    else:
        import weasyprint  # noqa: F401
