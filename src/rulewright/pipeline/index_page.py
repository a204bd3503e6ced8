"""Keeps the output folder's `index.html` up to date."""

from __future__ import annotations

from rulewright.outputs.artifact import Artifact
from rulewright.pipeline.records import Ledger, Origin, Written
from rulewright.pipeline.store import Store, files_of, group_of
from rulewright.sources.cache import key_of
from rulewright.sources.files import Files, digest

PATH = "index.html"
GROUP = "shelf"
"""The page's name in the output folder's record. Records that users already have use it."""
_LISTED = (".pdf", ".html", ".epub")


def update_index_page(store: Store, files: Files) -> None:
    """List the players' files that are up to date. A page of the user's own is left alone."""
    ledger, place = store.ledger(), store.out / PATH
    if place.is_symlink() or place.is_dir():
        return
    old = place.read_bytes() if place.exists() else None
    present = [] if old is None else [Written(PATH, digest(old), None)]
    is_recorded = set(present) <= set(files_of(ledger))
    if old is not None and not is_recorded and not _is_signed(old):
        return
    page = _page(store, ledger, files)
    if page == old and is_recorded:
        return
    artifacts = [Artifact(PATH, page)] if page else []

    def update(ledger: Ledger) -> Ledger:
        others = {name: group for name, group in ledger.items() if name != GROUP}
        return others | ({GROUP: group_of(artifacts, Origin())} if artifacts else {})

    store.commit(update, artifacts, adopted=present)


def _page(store: Store, ledger: Ledger, files: Files) -> bytes | None:
    # A build's groups alone have options: zips and change reports are not listed.
    shown = {
        name: group
        for name, group in ledger.items()
        if group.origin.options is not None and not (group.for_gm or group.is_outdated)
    }
    listed = [f for f in files_of(shown) if f.path.endswith(_LISTED) and store.holds(f)]
    if not listed:
        return None

    def render() -> str:
        from rulewright.outputs.web.index_page import index_page

        return index_page(Files(store.out), [file.path for file in listed], files, store.cache)

    templates = (files.bundled.read_text(f"templates/web/shelf.{s}") for s in ("html", "css"))
    key = key_of("index page", *templates, *sorted(map(repr, listed)))
    return _signed(store.cache.remember(key, render).encode())


def _signed(page: bytes) -> bytes:
    """The page with its checksum as a last line, by which we know it if the record is lost."""
    return page + f"\n<!-- Rulewright {digest(page)} -->".encode()


def _is_signed(page: bytes) -> bool:
    return page == _signed(page.rpartition(b"\n")[0])
