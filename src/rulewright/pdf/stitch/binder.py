"""Joins laid-out parts into one PDF: fonts, tags, links, bookmarks, page numbers and gutters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.diagnostics import fault
from rulewright.pdf.stitch.bookmarks import add_bookmarks
from rulewright.pdf.stitch.font_subsets import embed_fonts
from rulewright.pdf.stitch.metadata import Metadata
from rulewright.pdf.stitch.stitched import Stitched
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files
from rulewright.theme.direction import direction_of
from rulewright.typeset.assembly.pdf_file import (
    Named,
    PdfFile,
    data_of,
    deflated,
    packed,
    pdf_array,
    references,
    resource_dictionary,
)
from rulewright.typeset.makeup.book import BookPage, Stamp
from rulewright.typeset.painting import PdfObject, pdf_string
from rulewright.typeset.part_pdf import PartLink, PartPage, PartPdf
from rulewright.typeset.parts import Typeset, page_numbers
from rulewright.typeset.slots import FilledLine, SlotLine, filled

NUMBERS_IN_BLOCK = 256
"""A part takes whole blocks of object numbers, so that most edits renumber no other part."""


@dataclass(frozen=True)
class Binding:
    """What a bound book adds to its parts: running heads, folios and a wider inner margin.

    Page 1 is a recto, and each page's folio is its position.
    """

    shift: float = 0.0
    """Parts are laid out with even margins; each page of text moves this far from the spine."""
    pages: Sequence[BookPage] = ()
    cover_label: str | None = None
    numbers: Mapping[str, int] = field(default_factory=dict)
    """For slots that hold some other number than a page's, such as a chapter's."""

    @property
    def catalog_entries(self) -> str:
        labels = "0<</S/D>>"
        if self.cover_label:
            labels = f"0<</P{pdf_string(self.cover_label).decode()}>>1<</S/D/St 2>>"
        return f"/PageMode/UseOutlines/PageLayout/TwoPageRight/PageLabels<</Nums[{labels}]>>"


class _Gathering(NamedTuple):
    pdf: PartPdf
    first: int
    """The book's number for its object 0."""


class _BoundPart:
    def __init__(self, typeset: Typeset, file: PdfFile) -> None:
        self.typeset = typeset
        self.gatherings = [
            _Gathering(pdf, file.reserve(pdf.size + -pdf.size % NUMBERS_IN_BLOCK))
            for pdf in typeset.pdfs
        ]
        self._pages = [(page, first) for pdf, first in self.gatherings for page in pdf.pages]

    def destination(self, index: int, top: float) -> str:
        page, first = self._pages[index]
        height = min(page.height, page.height - top + 12)
        return f"[{first + page.number} 0 R/XYZ 0 {height:.1f} null]"


class _Form(NamedTuple):
    """A stamp's page, as a form XObject."""

    name: str
    number: int
    folios: list[SlotLine]
    hash: int


def stitch(
    typesets: Sequence[Typeset],
    metadata: Metadata,
    files: Files,
    cache: Cache,
    binding: Binding | None = None,
) -> Stitched:
    if binding and direction_of(metadata.language) == "rtl":
        binding = replace(binding, shift=-binding.shift)
    binder = _Binder(typesets, cache, binding or Binding())
    file = binder.file
    stamps = (stamp.typeset for page in binder.binding.pages for stamp in page.stamps)
    everything = dict.fromkeys([*typesets, *stamps])
    embed_fonts(file, (typeset.facts["fonts"] for typeset in everything), files, cache)
    catalog = binder.bind() + metadata.catalog_entries(file)
    catalog += binding.catalog_entries if binding else ""
    data = file.to_bytes(catalog, metadata.trailer_entries(file))
    return Stitched(data, tuple(binder.page_hashes))


class _Binder:
    def __init__(self, typesets: Sequence[Typeset], cache: Cache, binding: Binding) -> None:
        self.file, self.binding, self._cache = PdfFile(), binding, cache
        self.page_hashes: list[int] = []
        self._parts = [_BoundPart(typeset, self.file) for typeset in typesets]
        self._numbers = {**page_numbers(typesets), **binding.numbers}
        self._homes = {name: part for part in self._parts[::-1] for name in part.typeset.boxes}
        self._owners: list[str] = []
        """For each page and each link, its tags."""
        self._forms: dict[Stamp, _Form] = {}
        self._stamp_resources: dict[Typeset, int] = {}

    def bind(self) -> str:
        """Write the pages, the tags and the bookmarks. Returns the catalog's entries for them."""
        file = self.file
        tree, document = file.reserve(), file.reserve()
        tagged = [
            each for part in self._parts for each in part.gatherings if each.pdf.outermost_tags
        ]
        for gathering in tagged:
            self._add_tags(gathering, document)
        for part in self._parts:
            lines = iter(self._filled_lines(part.typeset))
            for gathering in part.gatherings:
                self._add_pages(gathering, lines)
        kids = references(each.first for each in tagged)
        file.set(document, f"<</S/Document/P {tree} 0 R/K[{kids}]>>")
        owners = " ".join(f"{key} {tags}" for key, tags in enumerate(self._owners))
        parents = f"/ParentTree {file.add(f'<</Nums[{owners}]>>')} 0 R"
        next_key = f"/ParentTreeNextKey {len(self._owners)}"
        file.set(tree, f"<</Type/StructTreeRoot/K {document} 0 R{parents}{next_key}>>")
        bookmarks = [
            (level, title, part.destination(page, top))
            for part in self._parts
            for level, title, page, top in part.typeset.facts["bookmarks"]
        ]
        outlines = add_bookmarks(file, bookmarks)
        return f"/MarkInfo<</Marked true>>/StructTreeRoot {tree} 0 R/Outlines {outlines} 0 R"

    def _add_tags(self, gathering: _Gathering, document: int) -> None:
        pdf, first = gathering
        kids = references(first + number for number in pdf.outermost_tags)
        self.file.set(first, f"<</S/Part/P {document} 0 R/K[{kids}]>>")
        packs = self._cache.keep(
            ("tags", pdf.tags, first),
            lambda: packed([first + number for number in pdf.tag_numbers], pdf.tags_from(first)),
            pdf.tag_numbers,
        )
        self.file.add_packs(packs)

    def _add_pages(self, gathering: _Gathering, lines: Iterator[list[FilledLine]]) -> None:
        """`lines` gives those with slots of each page in turn."""
        (pdf, first), file, resources = gathering, self.file, self.file.reserve()
        named, pictures = file.add_resources(pdf.resources), _pictures_hash(pdf)
        for page, own in zip(pdf.pages, lines, strict=False):
            streams, shift, stamps = self._with_stamps(self._filled(page.content, own), named)
            self.page_hashes.append(hash((page.boxes, page.ground, pictures, stamps, *streams)))
            contents = [file.add_once(page.ground)] if page.ground else []
            contents += map(file.add_stream, streams)
            tags = f"[{references([first + owner for owner in page.owners])}]"
            more = f"/Resources {resources} 0 R/Tabs/S/StructParents {self._add_owner(tags)}"
            links = [self._add_link(link, first, own, shift) for link in page.links]
            more += f"/Annots[{references(links)}]" if links else ""
            file.set_page(first + page.number, page.boxes, contents, more)
        file.set(resources, resource_dictionary(named))

    def _add_owner(self, tags: str) -> int:
        self._owners.append(tags)
        return len(self._owners) - 1

    def _add_link(
        self, link: PartLink, first: int, lines: Sequence[FilledLine], shift: float
    ) -> int:
        corners: Sequence[float] = link.corners
        for line in lines:
            corners = line.moved_link(corners)
        area = pdf_array(n + shift * (1 - i % 2) for i, n in enumerate(corners))
        return self.file.set(
            first + link.number,
            f"<</Type/Annot/Subtype/Link/Rect{area}/Border[0 0 0]{self._action(link)}"
            f"/Contents{pdf_string(link.title).decode()}"
            f"/StructParent {self._add_owner(f'{first + link.owner} 0 R')}>>",
        )

    def _action(self, link: PartLink) -> str:
        if not link.is_internal:
            return f"/A<</S/URI/URI<{link.target.encode().hex()}>>>"
        if (home := self._homes.get(link.target)) is None:
            raise fault(f"a link leads to `#{link.target}`, which is on no page")
        box = home.typeset.boxes[link.target]
        return f"/Dest{home.destination(box.page, box.y)}"

    def _filled_lines(self, typeset: Typeset) -> list[list[FilledLine]]:
        """For each page of the next part, its lines with slots."""
        by_page: list[list[FilledLine]] = [[] for _ in range(typeset.page_count)]
        facts, before = typeset.facts["slot_lines"], len(self.file.pages)
        lines = self._cache.keep(("slots", typeset), lambda: list(map(SlotLine.from_fact, facts)))
        for line in lines:
            by_page[line.page].append(line.filled(self._numbers, before + line.page + 1))
        return by_page

    def _filled(self, content: PdfObject, lines: Sequence[FilledLine]) -> PdfObject:
        if not lines:
            return content
        key = "filled", content, len(self.file.pages)
        return self._cache.keep(key, lambda: deflated(filled(data_of(content), lines)), lines)

    def _with_stamps(self, content: PdfObject, named: Named) -> tuple[list[PdfObject], float, int]:
        """The next page's streams, how far its text moves from the spine, and its stamps' hash."""
        place = self.binding.pages[len(self.file.pages)] if self.binding.pages else None
        if place is None or place.is_filled:
            return [content], 0.0, 0
        shift = self.binding.shift * (1 if place.is_recto else -1)
        art, head, tab = (
            self._stamp(stamp, place.number, named) if stamp else b""
            for stamp in (place.spot_art, place.furniture, place.tab)
        )
        before, after = b"%b q 1 0 0 1 %.3f 0 cm\n" % (art, shift), b"\n%b Q %b" % (head, tab)
        hashes = tuple(self._form(stamp).hash for stamp in place.stamps)
        return [deflated(before), content, deflated(after)], shift, hash(hashes)

    def _stamp(self, stamp: Stamp, folio: int, named: Named) -> bytes:
        """The operators that paint it on a page, whose resources are `named`."""
        form = self._form(stamp)
        named["XObject"][form.name] = f"{form.number} 0 R"
        folios = b" ".join(line.stamp(folio) for line in form.folios)
        return b"/Artifact<</Type/Pagination>>BDC /%b Do %b EMC" % (form.name.encode(), folios)

    def _form(self, stamp: Stamp) -> _Form:
        if stamp not in self._forms:
            pdf, facts = stamp.typeset.pdfs[0], stamp.typeset.facts["slot_lines"]
            if stamp.typeset not in self._stamp_resources:
                named = self.file.add_resources(pdf.resources)
                self._stamp_resources[stamp.typeset] = self.file.add(resource_dictionary(named))
            page = pdf.pages[stamp.page]
            self._forms[stamp] = _Form(
                f"Stamp{len(self._forms)}",
                self.file.add_stream(self._as_form(page, self._stamp_resources[stamp.typeset])),
                [SlotLine.from_fact(line) for line in facts if line["page"] == stamp.page],
                hash((page.content, _pictures_hash(pdf))),
            )
        return self._forms[stamp]

    def _as_form(self, page: PartPage, resources: int) -> PdfObject:
        """Without the page's ground, which would hide what is under it."""
        left, bottom, right, top = page.media_box
        reach = abs(self.binding.shift)
        bounds = pdf_array([left - reach, bottom, right + reach, top])
        entries = f"<</Type/XObject/Subtype/Form/BBox{bounds}/Resources {resources} 0 R"
        return page.content._replace(head=page.content.head.replace("<<", entries, 1))


def _pictures_hash(pdf: PartPdf) -> int:
    return hash(tuple(each for own in pdf.resources for each in own.objects.values()))
