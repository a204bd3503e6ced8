"""Spells a file's path for Fontconfig, FreeType and HarfBuzz, which take bytes."""

from __future__ import annotations

import ctypes
import locale
import os
import sys

_LONGEST_WINDOWS_PATH = 259


def native_path(path: str) -> bytes | None:
    """None if these libraries have no way to name the file."""
    if sys.platform == "win32":
        encoding = locale.getencoding()
        return windows_path(path, encoding) or windows_path(_short_path(path), encoding)
    return os.fsencode(path)


def windows_path(path: str, code_page: str) -> bytes | None:
    """On Windows they read the system's legacy code page, not UTF-8, and want forward slashes."""
    try:
        encoded = path.replace("\\", "/").encode(code_page)
    except UnicodeEncodeError:
        return None
    # In Japanese and Chinese, a letter's second byte may be that of a backslash.
    return encoded if len(encoded) <= _LONGEST_WINDOWS_PATH and b"\\" not in encoded else None


def _short_path(path: str) -> str:
    """The file's MS-DOS name, which most drives keep beside the real one."""
    short = ctypes.create_unicode_buffer(_LONGEST_WINDOWS_PATH + 1)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short))
    return short.value or path
