"""The galley: sets and paints blocks and pages. The only package that imports WeasyPrint."""

import ctypes.util
import warnings
from typing import Any

from cffi import FFI

from rulewright.pango.libraries import require_pango
from rulewright.typeset.galley.patches import imported_late, monkeypatch


def _import_weasyprint() -> None:
    files, open_file = require_pango().files, FFI.dlopen

    def open_library(ffi: FFI, name: str, flags: int = 0) -> Any:
        if name not in files:
            raise OSError(name)  # WeasyPrint is guessing at another name.
        return open_file(ffi, files[name], flags)

    with (
        monkeypatch(FFI, "dlopen", open_library),
        # Looking further for an optional library would run the C compiler.
        monkeypatch(ctypes.util, "find_library", lambda _name: None),
        # We cut fonts down ourselves, and its tools for that take a third of its time to load.
        imported_late("fontTools.subset", "fontTools.varLib.instancer"),
        warnings.catch_warnings(),
    ):
        # Nor do we use the machine's fonts.
        warnings.filterwarnings("ignore", "HarfBuzz-Subset|No fonts configured|FontConfig cannot")
        import weasyprint  # noqa: F401


_import_weasyprint()
