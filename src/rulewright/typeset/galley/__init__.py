"""The galley: sets and paints blocks and pages. The only package that imports WeasyPrint."""

import ctypes.util
import sys

from rulewright.typeset.galley.patches import monkeypatch

if sys.platform == "linux":
    # Looking for Pango under its Windows and macOS names runs the C compiler dozens of times.
    with monkeypatch(ctypes.util, "find_library", lambda _name: None):
        import weasyprint  # noqa: F401
