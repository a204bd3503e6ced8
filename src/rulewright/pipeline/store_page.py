"""The pictures that `publish` makes for a store's page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from rulewright.pdf.page_pictures import png
from rulewright.pdf.sample_pages import best_spreads, named_sample
from rulewright.pdf.store_listing import listing_picture, sample_picture

BOOKS = ("handbook", "zine")
PLAYERS_PIECES = ("sheet", "cards", "minizine", "pamphlet")
PIECES = (*PLAYERS_PIECES, "screen")
"""A screen is the GM's, so it is shown only if the author asks."""
SPREADS = 4


def cover_pictures(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """`files` are the digital edition's, by path."""
    if data := _first_pdf(files, (*BOOKS, *PIECES)):
        cover = sample_picture(data)
        listing = listing_picture(cover)
        yield "cover.png", png(cover)
        yield f"cover-{listing.width}x{listing.height}.png", png(listing)


def sample_pictures(
    files: Mapping[str, bytes], names: Sequence[str] | None, is_right_to_left: bool
) -> Iterator[tuple[str, bytes]]:
    """Those that `names` asks for, or else the best spreads and the players' loose pieces."""
    book = _first_pdf(files, BOOKS)
    if playbooks := sorted(path for path in files if path.startswith("sheets/")):
        files = {"sheet.pdf": files[playbooks[0]], **files}
    if names is None:
        pieces = [stem for stem in PLAYERS_PIECES if f"{stem}.pdf" in files]
        samples = best_spreads(book, SPREADS) if book else []
    else:
        pieces = [name for name in names if name in PIECES and f"{name}.pdf" in files]
        samples = [named_sample(book, name) for name in names if name not in pieces]
    for stem in pieces:
        yield f"sample-{stem}.png", png(sample_picture(files[f"{stem}.pdf"]))
    for sample in samples:
        picture = sample_picture(book, sample[::-1] if is_right_to_left else sample)
        yield f"sample-page-{'-'.join(str(index + 1) for index in sample)}.png", png(picture)


def _first_pdf(files: Mapping[str, bytes], stems: Sequence[str]) -> bytes:
    return next((files[f"{stem}.pdf"] for stem in stems if f"{stem}.pdf" in files), b"")
