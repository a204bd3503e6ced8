"""Joins laid-out parts into one PDF: fonts, tags, links, bookmarks, page numbers and gutters."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import pikepdf
from pikepdf import Array, Dictionary, Name, OutlineItem

from rulewright.diagnostics import fault
from rulewright.pdf.stitch.font_subsets import embed_fonts
from rulewright.sources.files import Files
from rulewright.theme.direction import direction_of
from rulewright.typeset.makeup.book import BookPage, Stamp
from rulewright.typeset.parts import Typeset, page_numbers
from rulewright.typeset.slots import FilledLine, SlotLine, filled

MOST_BYTES_PARSED = 8 * 2**20
"""The most bytes of PDF that `ParsedPartCache` parses: some 400 pages of tables. A parsed part
takes over ten times its size in memory."""


@dataclass(frozen=True)
class Metadata:
    title: str
    authors: Sequence[str] = ()
    language: str = "en"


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


class ParsedPartCache:
    """Parses finished parts while others are still being laid out.

    Parsing is half the work of stitching. Parts cannot be copied early too, since the order of
    copying shows in the saved file's bytes.
    """

    def __init__(self) -> None:
        self._parsed: dict[bytes, pikepdf.Pdf] = {}
        self._room = MOST_BYTES_PARSED

    def add(self, typeset: Typeset) -> None:
        self._room -= len(typeset.pdf)
        if self._room >= 0:
            source = self._parsed[typeset.pdf] = self.take(typeset)
            len(source.objects)  # Counting them makes qpdf parse them all.

    def take(self, typeset: Typeset) -> pikepdf.Pdf:
        if typeset.pdf in self._parsed:
            return self._parsed.pop(typeset.pdf)
        return pikepdf.open(io.BytesIO(typeset.pdf), inherit_page_attributes=False)


def stitch(
    typesets: Sequence[Typeset],
    metadata: Metadata,
    files: Files,
    binding: Binding | None = None,
    parsed_parts: ParsedPartCache | None = None,
) -> pikepdf.Pdf:
    if binding and direction_of(metadata.language) == "rtl":
        binding = replace(binding, shift=-binding.shift)
    binder = _Binder(typesets, files, binding or Binding(), parsed_parts or ParsedPartCache())
    for typeset in typesets:
        binder.add(typeset)
    binder.link()
    _describe(binder.pdf, metadata, binding)
    return binder.pdf


def save(pdf: pikepdf.Pdf) -> bytes:
    output = io.BytesIO()
    pdf.save(
        output,
        min_version="1.7",
        deterministic_id=True,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
        stream_decode_level=pikepdf.StreamDecodeLevel.none,
        fix_metadata_version=False,
    )
    return output.getvalue()


class _Binder:
    def __init__(
        self,
        typesets: Sequence[Typeset],
        files: Files,
        binding: Binding,
        parsed_parts: ParsedPartCache,
    ) -> None:
        self.pdf = pdf = pikepdf.new()
        self.binding, self.parsed_parts = binding, parsed_parts
        self.numbers = {**page_numbers(typesets), **binding.numbers}
        stamped = {id(s.typeset): s.typeset for page in binding.pages for s in page.stamps}
        everything = [*typesets, *stamped.values()]
        self.fonts = embed_fonts(pdf, (typeset.facts["fonts"] for typeset in everything), files)
        self.tree = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot))
        self.document = pdf.make_indirect(Dictionary(S=Name.Document, P=self.tree, K=[]))
        self.owners: list[pikepdf.Object] = []
        self.pages: list[pikepdf.Object] = []
        self.places: dict[str, Array] = {}
        self.links: list[pikepdf.Object] = []
        self.bookmarks: list[tuple[int, OutlineItem]] = []
        self.stamp_sources = {key: self._open(typeset) for key, typeset in stamped.items()}
        self.stamp_forms: dict[tuple[int, int], tuple[str, pikepdf.Object]] = {}

    def _open(self, typeset: Typeset) -> pikepdf.Pdf:
        source = self.parsed_parts.take(typeset)
        fonts = self.pdf.copy_foreign(source.Root.Fonts)
        for name, font in self.fonts.items():
            fonts[f"/{name}"] = font
        return source

    def add(self, typeset: Typeset) -> None:
        source = self._open(typeset)
        first = len(self.pages)
        self.pdf.pages.extend(source.pages)
        pages = [self.pdf.copy_foreign(page.obj) for page in source.pages]
        self.pages += pages
        part = self.pdf.copy_foreign(source.Root.Tags)
        if len(part.K):
            part.P = self.document
            self.document.K.append(part)
        filled_lines = self._fill_slots(pages, typeset, first)
        for index, page in enumerate(pages, first):
            self._take_owners(page, Name.StructParents)
            page.Tabs = Name.S
            shift = self._add_stamps(page, self.binding.pages[index]) if self.binding.pages else 0.0
            for link in page.get(Name.Annots, ()):
                self._take_owners(link, Name.StructParent)
                area: Sequence[float] = list(map(float, link.Rect))
                for line in filled_lines.get(index - first, {}).values():
                    area = line.moved_link(area)
                link.Rect = [round(n + shift * (1 - i % 2), 3) for i, n in enumerate(area)]
                if Name.Target in link:
                    self.links.append(link)

        def destination(page: int, top: float) -> Array:
            height = float(pages[page].TrimBox[3])
            return Array([pages[page], Name.XYZ, 0, round(min(height, height - top + 12), 1), None])

        for name, box in typeset.boxes.items():
            self.places.setdefault(name, destination(box.page, box.y))
        for level, title, page, top in typeset.facts["bookmarks"]:
            self.bookmarks.append((level, OutlineItem(title, destination(page, top))))

    def _take_owners(self, holder: pikepdf.Object, key: Name) -> None:
        """Move a page's or a link's tags into the book's parent tree, and number its entry."""
        holder[key] = len(self.owners)
        self.owners.append(holder.Owners)
        del holder.Owners

    def _fill_slots(
        self, pages: list[pikepdf.Object], typeset: Typeset, first: int
    ) -> dict[int, dict[int, FilledLine]]:
        """Returns the lines of each page that has any. `first` pages come before these."""
        by_page: dict[int, dict[int, FilledLine]] = {}
        for index, line in enumerate(map(SlotLine.from_fact, typeset.facts["slot_lines"])):
            own = line.filled(self.numbers, first + line.page + 1)
            by_page.setdefault(line.page, {})[index] = own
        for page, lines in by_page.items():
            content = pages[page].Contents[-1]
            content.write(filled(content.read_bytes(), lines))
        return by_page

    def _add_stamps(self, page: pikepdf.Object, place: BookPage) -> float:
        """Add what the book adds to a page, move its text from the spine, and return how far."""
        if place.is_filled:
            return 0.0
        shift = self.binding.shift * (1 if place.is_recto else -1)
        art, head, tab = (
            self._stamp(page, stamp, place.number) if stamp else b""
            for stamp in (place.spot_art, place.furniture, place.tab)
        )
        before = self.pdf.make_stream(b"%b q 1 0 0 1 %.3f 0 cm\n" % (art, shift))
        *ground, content = page.Contents
        page.Contents = [*ground, before, content, self.pdf.make_stream(b"\n%b Q %b" % (head, tab))]
        return shift

    def _stamp(self, page: pikepdf.Object, stamp: Stamp, folio: int) -> bytes:
        """The operators that paint it on this page."""
        key = id(stamp.typeset), stamp.page
        if key not in self.stamp_forms:
            form = self._as_form(self.stamp_sources[key[0]].pages[stamp.page].obj)
            self.stamp_forms[key] = f"/Stamp{len(self.stamp_forms)}", form
        name, page.Resources.XObject[name] = self.stamp_forms[key]
        lines = (line for line in stamp.typeset.facts["slot_lines"] if line["page"] == stamp.page)
        folios = b" ".join(SlotLine.from_fact(line).stamp(folio) for line in lines)
        return b"/Artifact<</Type/Pagination>>BDC %b Do %b EMC" % (name.encode(), folios)

    def _as_form(self, page: pikepdf.Object) -> pikepdf.Object:
        """The page as a form XObject, without its background, which would hide what is under it."""
        form = self.pdf.make_stream(
            page.Contents[-1].read_bytes(), Type=Name.XObject, Subtype=Name.Form
        )
        left, bottom, right, top = map(float, page.MediaBox)
        reach = abs(self.binding.shift)
        form.BBox = [left - reach, bottom, right + reach, top]
        form.Resources = self.pdf.copy_foreign(page.Resources)
        return form

    def link(self) -> None:
        pdf = self.pdf
        numbered = Array(item for pair in enumerate(self.owners) for item in pair)
        self.tree.K = self.document
        self.tree.ParentTree = pdf.make_indirect(Dictionary(Nums=numbered))
        self.tree.ParentTreeNextKey = len(self.owners)
        pdf.Root.StructTreeRoot = self.tree
        for link in self.links:
            if str(link.Target) not in self.places:
                raise fault(f"a link leads to `#{link.Target}`, which is on no page")
            link.Dest = self.places[str(link.Target)]
            del link.Target
        with pdf.open_outline() as outline:
            trail: list[tuple[int, list[OutlineItem]]] = [(0, outline.root)]
            for level, item in self.bookmarks:
                while trail[-1][0] >= level:
                    trail.pop()
                item.is_closed = len(self.bookmarks) > 24
                trail[-1][1].append(item)
                trail.append((level, item.children))


def _describe(pdf: pikepdf.Pdf, metadata: Metadata, binding: Binding | None) -> None:
    root = pdf.Root
    root.Lang = metadata.language
    root.MarkInfo = Dictionary(Marked=True)
    root.ViewerPreferences = Dictionary(DisplayDocTitle=True)
    if direction_of(metadata.language) == "rtl":
        root.ViewerPreferences.Direction = Name.R2L
    if binding:
        root.PageMode = Name.UseOutlines
        root.PageLayout = Name.TwoPageRight
        labels = [0, Dictionary(S=Name.D)]
        if binding.cover_label:
            labels = [0, Dictionary(P=binding.cover_label), 1, Dictionary(S=Name.D, St=2)]
        root.PageLabels = Dictionary(Nums=labels)
    with pdf.open_metadata(set_pikepdf_as_editor=False) as xmp:
        xmp["dc:title"] = str(metadata.title)
        if metadata.authors:
            xmp["dc:creator"] = [str(author) for author in metadata.authors]
        xmp["pdf:Producer"] = "Rulewright"
        xmp["{http://www.aiim.org/pdfua/ns/id/}part"] = "1"
