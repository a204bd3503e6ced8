"""Fills the holes that make-up has left, with the author's pictures or the theme's own.

Each is a part of its own, stamped under a finished page, so it can move no text.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil, inf

from rulewright.art.geometry import Bounds
from rulewright.diagnostics import fault
from rulewright.outputs.book.named_pictures import NamedPictures
from rulewright.outputs.job import Job
from rulewright.pictures.assets import asset_url
from rulewright.pictures.checks import SUFFIXES
from rulewright.pictures.sizes import picture_size
from rulewright.project.paper import MM
from rulewright.theme.page_design import PageDesign
from rulewright.typeset.makeup.book import BookSection, SpotArt, is_recto, numbered_pages
from rulewright.typeset.parts import Part

NO_ART = "none"
HOLE_LEFT_WHITE, HOLE_FOR_ART = 0.22, 0.6
CLEARANCE = 4 * MM
"""Between the text and the art. A hole's top is a multiple of it, so few edits redraw one."""
SHALLOWEST_HOLE = 0.11
"""As a share of the text's height."""
SHALLOWEST_FOR_PICTURE = 18 * MM
PICTURE_SHARE = 0.8
"""Of a hole's width and height. A picture that touched the text would seem to belong to it."""
LEAST_PPI = 150
"""A picture is never enlarged past this, or past what a printer asks for."""


@dataclass(frozen=True)
class Hole:
    page: int
    variant: int
    """Differs from its neighbours', and stays the same when another chapter grows."""
    page_in_section: int
    """From 0, so that a theme can keep its grandest pictures away from an opener."""
    columns: tuple[Bounds, ...]
    """Side by side, from the left. In points, from the top left corner of the trimmed page."""
    open_edges: tuple[str, ...]
    """Those where no text lies between it and the edge of the paper."""

    @property
    def rectangles(self) -> list[Bounds]:
        """Under each column, and under them all."""
        first, last = self.columns[0], self.columns[-1]
        lowest = max(column.top for column in self.columns)
        return [*self.columns, Bounds(first.left, lowest, last.right, first.bottom)]


def has_spot_art(job: Job) -> bool:
    setting = job.book.manifest.spot_art
    return setting != NO_ART and bool(setting or job.context.theme.art)


def allowed_hole(job: Job, chapters: int) -> float:
    """The share of a fitted page that may stay empty before its type is enlarged.

    With fewer pictures than `chapters`, most holes would stay white.
    """
    pictures = spot_pictures(job)
    runs_out = pictures and len(pictures) < chapters
    return HOLE_FOR_ART if has_spot_art(job) and not runs_out else HOLE_LEFT_WHITE


def spot_pictures(job: Job) -> list[str]:
    """The author's, checked, in name order, but for those that have a place of their own."""
    setting, book = job.book.manifest.spot_art, job.book
    if not setting or setting == NO_ART:
        return []
    folder = book.location.path(setting)
    if not book.files.is_folder(folder, setting.span):
        hint = f"name a folder of pictures, or write `{NO_ART}` to leave holes white"
        raise fault(f"there is no folder `{folder}`", setting.span, hint)
    names = [name for name in book.files.names(folder) if name.lower().endswith(SUFFIXES)]
    if not names:
        raise fault(f"`{folder}` holds no picture", setting.span, "add PNG, JPEG or SVG files")
    named = job.once("named pictures", lambda: NamedPictures(book.files, book.location, folder))
    free = (name for name in names if name not in named)
    return [job.prose.picture(setting.with_value(f"{setting}/{name}")) for name in free]


def fill_holes(
    job: Job, design: PageDesign, sections: Sequence[BookSection], bleeds_at_sides: bool
) -> dict[int, SpotArt]:
    """By the page's number."""
    if not has_spot_art(job):
        return {}
    holes = list(_holes(job, design, sections))
    holes = _parted(holes, job.context.theme.direction == "rtl", bleeds_at_sides)
    placed = _placed(job, holes) if job.book.manifest.spot_art else _drawn(job, design, holes)
    spots = {page: (_part(job, design, *spot), spot[0]) for page, spot in placed}
    if job.request.is_first_look:
        spots = {page: spot for page, spot in spots.items() if job.is_laid_out(spot[0])}
    is_head_at_foot = job.context.theme.page.running_heads == "foot"
    typesets = job.lay_out([part for part, _ in spots.values()])
    return {
        page: SpotArt(typeset, is_head_at_foot and area.bottom >= design.paper.height)
        for (page, (_, area)), typeset in zip(spots.items(), typesets, strict=True)
    }


def _parted(holes: list[Hole], is_right_to_left: bool, bleeds_at_sides: bool) -> list[Hole]:
    """Two pictures never run into one another, at the spine or at a fold."""

    def spine(hole: Hole) -> str:
        return "left" if is_recto(hole.page) != is_right_to_left else "right"

    at_spine = {hole.page for hole in holes if spine(hole) in hole.open_edges}

    def is_open(hole: Hole, edge: str) -> bool:
        meets_another = edge == spine(hole) and hole.page ^ 1 in at_spine
        return edge == "bottom" or (bleeds_at_sides and not meets_another)

    return [replace(h, open_edges=tuple(e for e in h.open_edges if is_open(h, e))) for h in holes]


def _holes(job: Job, design: PageDesign, sections: Sequence[BookSection]) -> Iterator[Hole]:
    positions = {id(section): position for position, section in enumerate(sections)}
    shift = design.shift * (-1 if job.context.theme.direction == "rtl" else 1)
    for number, section, index in numbered_pages(sections):
        room = section.typeset.facts["free_room"].get(str(index))
        if not room:
            continue
        moved = shift if is_recto(number) else -shift
        columns = [
            Bounds(
                left + moved, CLEARANCE * ceil(top / CLEARANCE + 0.7), right + moved, room["foot"]
            )
            for left, right, top in sorted(room["columns"])
        ]
        runs = groupby(columns, lambda area: area.height >= SHALLOWEST_HOLE * design.height)
        if deep := max((tuple(run) for is_deep, run in runs if is_deep), key=len, default=()):
            sides = {"left": deep[0] == columns[0], "right": deep[-1] == columns[-1]}
            edges = [side for side, is_open in sides.items() if is_open] + ["bottom"]
            variant = positions[id(section)] + 5 * index
            yield Hole(number, variant, index, deep, tuple(edges) if room["is_open"] else ())


def _drawn(
    job: Job, design: PageDesign, holes: list[Hole]
) -> Iterator[tuple[int, tuple[Bounds, str]]]:
    """The theme's art takes the hole's whole shape, and runs off the page where it can."""
    paper, bleed = design.paper, job.edition.bleed
    for hole in holes:
        edges = () if job.edition.saves_ink else hole.open_edges
        first, last = hole.columns[0], hole.columns[-1]
        area = Bounds(
            -bleed if "left" in edges else first.left,
            min(column.top for column in hole.columns),
            paper.width + bleed if "right" in edges else last.right,
            paper.height + bleed if "bottom" in edges else first.bottom,
        )
        clear = []
        for column in (each for each in hole.columns if each.top > area.top):
            left = area.left if column is first else column.left - CLEARANCE
            right = area.right if column is last else column.right + CLEARANCE
            clear.append((left - area.left, 0.0, right - left, column.top - area.top))
        url = job.context.theme.art_url(
            "spot", hole.variant, edges, clear, page=hole.page_in_section
        )
        if url:
            yield hole.page, (area, url)


def _placed(job: Job, holes: list[Hole]) -> Iterator[tuple[int, tuple[Bounds, str]]]:
    """The largest holes choose first, each the unused picture that fills it best."""
    files, cache = job.book.files, job.context.cache
    sizes = {path: picture_size(files, cache, path) for path in spot_pictures(job)}
    ppi = 2 * LEAST_PPI if job.edition.name == "press" else LEAST_PPI

    def fitted(path: str, room: Bounds) -> Bounds:
        width, height, is_raster = sizes[path]
        scale = PICTURE_SHARE * min(room.width / width, room.height / height)
        scale = min(scale, 72 / ppi if is_raster else inf)
        x, y = (room.left + room.right) / 2, (room.top + room.bottom) / 2
        across, down = width * scale / 2, height * scale / 2
        return Bounds(x - across, y - down, x + across, y + down)

    for hole in sorted(holes, key=lambda hole: -max(map(_size, hole.rectangles))):
        rooms = [room for room in hole.rectangles if room.height >= SHALLOWEST_FOR_PICTURE]
        choices = [(fitted(path, room), path) for path in sizes for room in rooms]
        if choices:
            area, path = max(choices, key=lambda choice: _size(choice[0]))
            del sizes[path]
            yield hole.page, (area, asset_url(path))


def _size(area: Bounds) -> float:
    return area.width * area.height


def _part(job: Job, design: PageDesign, area: Bounds, url: str) -> Part:
    html = job.context.templates.render("layouts/spot.html", design=design, area=area, url=url)
    return job.part("spot art", html, "")
