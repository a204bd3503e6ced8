"""Turns the theme's art into files for the web."""

from __future__ import annotations

from rulewright.art.artist import Artist, check_art_url
from rulewright.sources.files import digest
from rulewright.theme.art_urls import read_art_url, replace_art_urls


def with_art_files(document: str, artist: Artist | None) -> tuple[str, dict[str, bytes]]:
    """A page or a style sheet that names files in place of `art:` URLs, and those files."""
    files: dict[str, bytes] = {}

    def file_for(url: str) -> str:
        check_art_url(artist, url)
        assert artist
        svg = artist.svg(url)
        files[path := f"assets/{read_art_url(url).motif}-{digest(svg)[:8]}.svg"] = svg
        return path

    return replace_art_urls(document, file_for), files
