"""Stores a picture once, however many of a book's parts brought their own copy of it."""

from __future__ import annotations

import pikepdf
from pikepdf import Name

from rulewright.sources.files import digest


def share_pictures(pdf: pikepdf.Pdf) -> None:
    """Point every use of a picture at its first copy. Saving then drops the others."""
    first_copies: dict[str, pikepdf.Object] = {}
    seen: set[tuple[int, int]] = set()
    holders = [page.Resources for page in pdf.pages]
    for resources in holders:
        if resources.is_indirect and resources.objgen in seen:
            continue
        seen.add(resources.objgen)
        for kind in Name.XObject, Name.Pattern:
            for name, each in list(resources[kind].items()) if kind in resources else ():
                if each.get(Name.Subtype) == Name.Image:
                    resources[kind][name] = first_copies.setdefault(_fingerprint(each), each)
                elif Name.Resources in each and each.objgen not in seen:
                    seen.add(each.objgen)
                    holders.append(each.Resources)


def _fingerprint(image: pikepdf.Object) -> str:
    entries = [
        (key, _fingerprint(value) if isinstance(value, pikepdf.Stream) else repr(value))
        for key, value in sorted(image.items())
    ]
    return digest(repr(entries).encode() + image.read_raw_bytes())
