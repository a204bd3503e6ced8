"""Remakes the docs' pictures: `python -m docs.pictures.remake [NAME…]`.

Each is cut from a bundled game, or from a book that is made of one page's own examples.
It needs the test packages, and `chromium-headless-shell`.
"""

from __future__ import annotations

import io
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache
from itertools import cycle
from pathlib import Path

from docs.pictures import sample_art
from docs.pictures.examples import FENCE, example_file
from docs.pictures.pages import Pdf, Rows, arrange, facing
from rulewright import api
from rulewright.cli.main import main as run_command

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parents[1]
SCRATCH = REPOSITORY / "build/.pictures"
QUALITY = 78
NARROW, FULL, WIDE = 720, 1200, 1660
"""Widths in pixels. GitHub reduces a picture to about 830, so the larger ones look sharp."""


@cache
def art_folder() -> Path:
    sample_art.draw_all(SCRATCH / "art")
    return SCRATCH / "art"


@cache
def project(page: str) -> Path:
    """Writes a page's examples as a project. Each line of `…` becomes that many paragraphs."""
    root, source = SCRATCH / page, (HERE.parent / f"{page}.md").read_text("utf-8")
    if starter := re.search(r"^\$ rulewright new (\w+)$", source, re.MULTILINE):
        root /= starter[1]
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            run_command(["new", str(root)])
    paragraphs = cycle((HERE / "paragraphs.txt").read_text("utf-8").splitlines())

    def written_out(dots: re.Match[str]) -> str:
        return "".join(f"\n{next(paragraphs)}\n" for _ in dots[0].split())

    for path, text in filter(None, (example_file(block) for *_, block in FENCE.findall(source))):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(re.sub(r"(?m)^…( …)*$", written_out, text), "utf-8")
    if "art/" in source:
        for book in (root / "content").iterdir():
            shutil.copytree(art_folder(), book, dirs_exist_ok=True)
    return root


@cache
def built(root: Path, book: str, output: str, theme: str | None) -> Path:
    out = SCRATCH / "out" / root.name / f"{output}-{theme}"
    with chdir(root):
        api.build(book, out=out, only=f"{output},pdf", theme=theme, strict=True)
    return out / book


def example(
    page: str, book: str, output: str = "handbook", file: str = "", theme: str | None = None
) -> Pdf:
    return Pdf(built(project(page), book, output, theme) / f"{file or output}.pdf")


def game(book: str, output: str = "handbook", file: str = "") -> Pdf:
    return Pdf(built(REPOSITORY, book, output, None) / f"{file or output}.pdf")


def best_spreads() -> Rows:
    return [
        [game("hdpool").spread("Attacks and Kills"), game("d4pool").spread("The Odds")],
        [game("osbdp").spread("The Knucklebone Crypt"), game("ose").spread("Make a Character")],
    ]


def at_the_table() -> Rows:
    cards = game("ose", "cards")
    return [
        [game("osbdp", "screen").page(), game("osbdp", "sheet", "characters/brother-osk").page()],
        [game("d4pool", "pamphlet").page(1), cards.cards(1)[0], *cards.cards(0)[:2]],
    ]


def cover_and_spread(book: str, heading: str) -> Rows:
    return [[game(book).page(), game(book).spread(heading)]]


def plain_themes() -> Rows:
    themes = "classic", "ink", "modern"
    return [[example("chapters", "delve", theme=theme).page("Turns") for theme in themes]]


def chapter(heading: str, theme: str | None = None) -> Rows:
    return [[example("chapters", "delve", theme=theme).text_of(heading)]]


def layout_pages(*headings: str, book: str = "fen") -> Rows:
    return [[example("layout", book).page(heading) for heading in headings]]


def figure(heading: str) -> Rows:
    return [[example("figures", "game").text_of(heading)]]


def sheets(book: str, *files: str) -> Rows:
    return [[example("sheets", book, "sheet", file).page() for file in files]]


def covers() -> Rows:
    book = example("books", "fen")
    return [[facing(book.page(-1), book.page(0))]]


def pamphlet() -> Rows:
    sheet = example("adventures", "barrow", "pamphlet")
    outside = sheet.page(0)
    front = outside.crop((outside.width * 2 // 3, 0, outside.width, outside.height))
    return [[front, sheet.page(1)]]


def cards() -> Rows:
    deck = example("cards", "delve", "cards")
    return [[*deck.cards(0), deck.cards(1)[0]]]


PICTURES: dict[str, tuple[int, Callable[[], Rows]]] = {
    "spreads": (WIDE, best_spreads),
    "at-the-table": (FULL, at_the_table),
    "dungeon": (FULL, lambda: cover_and_spread("osbdp", "Combat")),
    "tome": (FULL, lambda: cover_and_spread("hdpool", "Foes")),
    "riso": (FULL, lambda: cover_and_spread("d4pool", "The Pool")),
    "manual": (FULL, lambda: cover_and_spread("ose", "Hand to Hand")),
    "plain": (FULL, plain_themes),
    "tutorial": (NARROW, lambda: [[example("tutorial", "ruins").page("Running away")]]),
    "cover": (NARROW, covers),
    "chapter": (NARROW, lambda: chapter("Combat")),
    "boxes": (NARROW, lambda: chapter("Travel", "tome")),
    "devices": (NARROW, lambda: chapter("Turns")),
    "spread": (FULL, lambda: [[example("layout", "fen").spread("Make a traveller")]]),
    "page-and-columns": (FULL, lambda: layout_pages("Reactions", "Gear")),
    "layout-spreads": (FULL, lambda: [[example("layout", "keep").spread("The marsh")]]),
    "side-and-contour": (FULL, lambda: layout_pages("Shields", "Dragons")),
    "top-and-foot": (FULL, lambda: layout_pages("The hills", "The coast")),
    "fill-and-full-page": (FULL, lambda: [[example("layout", "fen").spread("Treasure")]]),
    "spread-picture": (FULL, lambda: [[example("layout", "fen").spread("The vale", later=1)]]),
    "spot-art": (FULL, lambda: layout_pages("Markets", "Magic", book="vault")),
    "keyed-map": (FULL, lambda: [[example("adventures", "barrow").spread("The Barrow")]]),
    "pamphlet": (FULL, pamphlet),
    "tables": (NARROW, lambda: figure("Tables")),
    "charts": (NARROW, lambda: figure("Charts")),
    "stat-blocks": (NARROW, lambda: figure("Monsters")),
    "dice": (NARROW, lambda: figure("Dice")),
    "screen": (FULL, lambda: [[example("screens", "delve", "screen").page()]]),
    "sheet": (FULL, lambda: sheets("game", "sheet", "characters/brenna")),
    "playbooks": (FULL, lambda: sheets("crew", "sheets/fighter", "sheets/thief")),
    "cards": (FULL, cards),
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(PICTURES):
        raise SystemExit(f"no such picture: {', '.join(sorted(unknown))}")
    shutil.rmtree(SCRATCH, ignore_errors=True)
    for name in names or PICTURES:
        width, rows = PICTURES[name]
        arrange(rows(), width).save(file := HERE / f"{name}.webp", quality=QUALITY, method=6)
        print(f"{file.name}: {file.stat().st_size // 1000} kB")
    shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    main(sys.argv[1:])
