"""Finds and loads Pango: the private copy if there is one, or else the system's."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from rulewright.diagnostics import fault

OLDEST_VERSION = 14400
"""WeasyPrint needs 1.44."""
# By WeasyPrint's names for them. The first needs the other four, so if it fails to load, nothing
# stays in the process to be mixed with another Pango.
_REQUIRED = (
    "libpangoft2-1.0-0",
    "libpango-1.0-0",
    "libharfbuzz-0",
    "libfontconfig-1",
    "libgobject-2.0-0",
)
_OPTIONAL = ("libharfbuzz-subset-0", "libharfbuzz-vector-0")
_MAC_FOLDERS = ("/opt/homebrew/lib", "/usr/local/lib", "/opt/local/lib")
_WINDOWS_FOLDERS = (
    r"C:\msys64\ucrt64\bin;C:\msys64\mingw64\bin;C:\Program Files\GTK3-Runtime Win64\bin"
)


@dataclass(frozen=True)
class Pango:
    folder: Path | None
    """None if the system's loader finds the libraries by their names."""
    files: dict[str, str]
    """What to open for each library."""
    version: str
    """Of Pango and of the libraries that choose and shape its glyphs."""


def private_prefix() -> Path:
    """Where `rulewright setup` puts Pango, for all of this user's projects."""
    data = os.environ.get("RULEWRIGHT_DATA") or user_data_path("rulewright", appauthor=False)
    # Windows' loader needs the real place: it redirects the folders of the Store's Python.
    return Path(data).expanduser().resolve() / "pango"


def library_folder(prefix: Path) -> Path:
    """Where a conda environment keeps its shared libraries."""
    return prefix / "Library" / "bin" if sys.platform == "win32" else prefix / "lib"


@cache
def find_pango() -> Pango | None:
    for folder in _folders():
        with suppress(OSError):
            return load_pango(folder)
    return None


def require_pango() -> Pango:
    if (pango := find_pango()) is None:
        hint = "run `rulewright setup`, which fetches a copy for your own use"
        raise fault("making PDFs needs the Pango library, which is not installed", hint=hint)
    return pango


def load_pango(folder: Path | None) -> Pango:
    """Raises `OSError` if the libraries are absent, too old, or for another kind of processor."""
    files = {library: _file(library, folder) for library in (*_REQUIRED, *_OPTIONAL)}
    _, pango, harfbuzz, fontconfig, _ = (ctypes.CDLL(files[library]) for library in _REQUIRED)
    if pango.pango_version() < OLDEST_VERSION:
        raise OSError("this Pango is older than 1.44")
    pango.pango_version_string.restype = harfbuzz.hb_version_string.restype = ctypes.c_char_p
    number = fontconfig.FcGetVersion()
    version = (
        f"Pango {pango.pango_version_string().decode()}, "
        f"HarfBuzz {harfbuzz.hb_version_string().decode()}, "
        f"Fontconfig {number // 10_000}.{number // 100 % 100}.{number % 100}"
    )
    return Pango(folder, files, version)


def _folders() -> Iterator[Path | None]:
    yield library_folder(private_prefix())
    if Path(sys.base_prefix, "conda-meta").is_dir():
        yield library_folder(Path(sys.base_prefix))
    if sys.platform == "win32":
        listed = os.environ.get("WEASYPRINT_DLL_DIRECTORIES", _WINDOWS_FOLDERS).split(";")
        yield from filter(Path.is_absolute, map(Path, listed))
    elif sys.platform == "darwin":
        # Given a bare name, macOS would look in the current folder, which may be a stranger's book.
        variables = ("DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH")
        listed = [folder for name in variables for folder in os.environ.get(name, "").split(":")]
        yield from filter(Path.is_absolute, map(Path, (*listed, *_MAC_FOLDERS)))
    else:
        yield None


def _file(library: str, folder: Path | None) -> str:
    names = file_names(library, sys.platform)
    if folder is None:
        return names[0]
    return str(folder / next((name for name in names if (folder / name).is_file()), names[0]))


def file_names(library: str, platform: str) -> list[str]:
    """What a library such as `libpango-1.0-0` may be called on one kind of system."""
    stem, _, version = library.removeprefix("lib").rpartition("-")
    if platform == "win32":
        # As MSYS2 names it, and in the two ways that conda-forge does.
        return [f"{library}.dll", f"{stem}-{version}.dll", f"{stem}.dll"]
    return [f"lib{stem}.{version}.dylib" if platform == "darwin" else f"lib{stem}.so.{version}"]
