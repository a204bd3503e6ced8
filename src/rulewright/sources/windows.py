"""The names and paths that Windows does not allow."""

from __future__ import annotations

import re
import sys
from pathlib import Path

LONG_PATH_HINT = "the path is too long for Windows: move the project nearer the top of its drive"
_LONGEST_PATH = 247
"""For a folder. A file's may be 12 characters longer."""
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\..*)?", re.IGNORECASE)


def is_device_name(name: str) -> bool:
    """Whether Windows keeps this name for a device. No file has it, even with a suffix."""
    return bool(_DEVICE.fullmatch(name))


def is_too_long(path: Path) -> bool:
    """Whether its length may explain an error. The user can lift the limit, so this is no proof."""
    return sys.platform == "win32" and len(str(path)) > _LONGEST_PATH
