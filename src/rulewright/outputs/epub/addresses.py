"""Spells ids and the addresses of links so that every e-reader follows them."""

from __future__ import annotations

import re
from urllib.parse import quote

from rulewright.sources.files import digest

_INNER = re.compile(r"([\w-]+\.xhtml)#(.+)")
_PICTURE = re.compile(r"pictures/\w+\.\w+")
_WEB = re.compile(r"(?i)(https?://(?:[\w.:%-]+@)?)([^/?#:]+)((?::\d+)?(?:[/?#].*)?)")
_PERSON = re.compile(r"(?i)(mailto|tel):[^#\s].*")


def plain_id(id: str) -> str:
    """E-readers differ on how other characters are spelt in a link."""
    return id if re.fullmatch(r"[\w-]+", id, re.ASCII) else f"_{digest(id.encode())[:12]}"


def valid_address(typed: str) -> str | None:
    """`None` for one that leads nowhere, such as `http://`."""
    if inner := _INNER.fullmatch(typed):
        return f"{inner[1]}#{plain_id(inner[2])}"
    if web := _WEB.fullmatch(typed.strip()):
        host = _ascii_host(web[2])
        return host and _escaped(web[1] + host + web[3])
    return _escaped(typed) if _PERSON.fullmatch(typed) or _PICTURE.fullmatch(typed) else None


def _ascii_host(host: str) -> str | None:
    try:
        encoded = host.encode("idna").decode()
    except UnicodeError:
        return None
    return encoded if re.fullmatch(r"[A-Za-z0-9][\w.-]*", encoded) else None


def _escaped(address: str) -> str:
    parts = re.sub("%(?![0-9A-Fa-f]{2})", "%25", address).partition("#")
    place, fragment = (quote(part, safe="%/:?@!$&'()*+,;=~") for part in parts[::2])
    return place + parts[1] + fragment
