"""A book's look: its palette, its fonts, and style sheets that use them."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from rulewright.diagnostics import Report, Text, did_you_mean, fault
from rulewright.pictures.assets import asset_url, resolve_css_urls
from rulewright.project.edition import Edition
from rulewright.project.load import Book
from rulewright.project.manifest import Manifest
from rulewright.project.own_boxes import box_name
from rulewright.project.theme_file import CoverTitle, FigureStyle, Fonts, PageDefaults, ThemeFile
from rulewright.sources.cache import Cache
from rulewright.sources.files import Files
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import parse_yaml
from rulewright.theme.art_urls import write_art_url
from rulewright.theme.colours import choose_palette, find_background, with_paper_of
from rulewright.theme.css_brackets import check_brackets
from rulewright.theme.direction import direction_of, mirrored
from rulewright.theme.missing_glyphs import lacking
from rulewright.theme.palette import Palette
from rulewright.theme.selectors import classes_in, exclude_our_elements
from rulewright.theme.symbols import SYMBOL_FACES, asks_for_emoji, is_emoji_font
from rulewright.theme.templates import Templates
from rulewright.theme.typefaces import (
    LAST_RESORT,
    MONOSPACE,
    Typeface,
    characters_of,
    family_key,
    find_typefaces,
)

FOLDER = "templates/themes"
DEFAULT = "classic"
COMMON_STYLES = ("text", "figures", "devices", "adventure")


@dataclass(frozen=True)
class Theme:
    name: str
    palette: Palette
    background: str | None
    """The path of the picture under every page."""
    stacks: Mapping[str, tuple[str, ...]]
    """For `body`, `heading`, `label` and `mono`, the families to try in turn."""
    typefaces: tuple[Typeface, ...]
    cover_title: CoverTitle
    art: Text | None
    """The style in which it draws its own pictures."""
    page: PageDefaults
    box_palettes: Mapping[str, Palette]
    """For each of the book's own kinds of box that has a colour."""
    drop_caps: bool
    figures: FigureStyle
    bleed: float
    direction: str
    own_styles: tuple[str, ...]
    files: Files
    cache: Cache

    @cached_property
    def characters(self) -> set[int]:
        """The code points that at least one of the book's fonts has."""
        return self._characters_of(self.typefaces)

    @property
    def symbol_faces(self) -> list[Typeface]:
        """The last fonts of every stack. They are not among `typefaces` until text needs them."""
        families = {face.family for face in self.typefaces}
        return [face for face in SYMBOL_FACES if face.family not in families]

    def symbol_fonts(self) -> Iterator[bytes]:
        return (self.files.read_asset(face.path) for face in self.symbol_faces)

    def needs_symbols(self, characters: Set[str]) -> bool:
        has_emoji = any(map(asks_for_emoji, characters)) and not is_emoji_font(self.characters)
        return has_emoji or bool(characters and lacking(characters, self.characters))

    def unprintable(self, text: str) -> list[str]:
        """The characters that neither the book's fonts nor the symbol fonts have."""
        lacked = lacking(text, self.characters)
        return lacked and lacking(lacked, self._characters_of(self.symbol_faces))

    def _characters_of(self, faces: Iterable[Typeface]) -> set[int]:
        paths = [face.path for face in faces]
        return self.cache.keep(
            ("characters", *map(self.files.identify, paths)),
            lambda: set().union(*(characters_of(self.files.read_asset(path)) for path in paths)),
        )

    @cached_property
    def own_classes(self) -> set[str]:
        """Those that the project's own style sheets name."""
        own = (path for path in self.own_styles if not self.files.is_ours(path))
        return {name for path in own for name in classes_in(self.files.read_text(path))}

    def faces(self, role: str, weight: int = 400) -> Iterator[Typeface]:
        """For each of a role's families, the upright font file that is nearest to this weight."""
        for family in self.stacks[role]:
            if faces := [face for face in self.typefaces if face.family == family]:
                yield min(faces, key=lambda face: (face.italic, abs(face.weight - weight)))

    def face(self, role: str, weight: int = 400) -> Typeface:
        return next(self.faces(role, weight))

    def art_url(
        self,
        motif: str,
        variant: int = 0,
        edges: Iterable[str] = (),
        clear: Iterable[Sequence[float]] = (),
        **options: object,
    ) -> str | None:
        """The URL of a picture that is drawn to fit its box, or `None` if the theme draws none.

        `edges` are the sides that run off the page. Each of `clear` is an area to leave blank:
        its left, top, width and height, in points from the box's top left corner.
        """
        return write_art_url(motif, variant, edges, clear, **options) if self.art else None

    def stylesheet(self, *names: str) -> str:
        """One style sheet: the fonts and variables, the common styles,
        `templates/styles/<name>.css` for each name, and last the theme's and the book's own styles.
        """
        tokens = Templates(self.files, {}).render("styles/tokens.css", theme=self, url=asset_url)
        paths = [f"templates/styles/{name}.css" for name in (*COMMON_STYLES, *names)]
        sheets = [
            f"/* from {quote(path)} */\n{self._read(path)}" for path in (*paths, *self.own_styles)
        ]
        return "\n".join([str(tokens), *sheets])

    def symbol_font_rules(self) -> str:
        templates = Templates(self.files, {})
        return str(templates.render("styles/fonts.css", faces=self.symbol_faces, url=asset_url))

    def _read(self, path: str) -> str:
        typed = self.files.holder(path).read_text(path)
        css = resolve_css_urls(typed, self.files, self.cache)
        if not self.files.is_ours(path):
            check_brackets(typed)
            return exclude_our_elements(css) if path in self.own_styles else css
        # A character sheet is not mirrored: its template positions every box from the left.
        is_mirrored = self.direction == "rtl" and path != "templates/styles/sheet.css"
        return mirrored(css) if is_mirrored else css


def theme_names(files: Files) -> list[str]:
    entries = [*files.bundled.names(FOLDER), *files.names(FOLDER)]
    return list(dict.fromkeys(posixpath.splitext(entry)[0] for entry in entries))


def load_theme(
    book: Book, edition: Edition, report: Report, name: str | None, cache: Cache
) -> Theme:
    files, manifest = book.files, book.manifest
    name = name or manifest.theme
    if name not in theme_names(files):
        hint = did_you_mean(name, theme_names(files))
        report.error(f"unknown theme `{name}`", manifest.theme.span, hint)
        name = DEFAULT
    theme_files = [_read_theme(files, n) for n in dict.fromkeys([name, DEFAULT])]
    layers: list[Manifest | ThemeFile] = [manifest, *theme_files]
    colours = [layer.colours for layer in layers]
    if background := find_background(book, cache, report):
        colours = with_paper_of(files.read_asset(background), colours, cache)
    folder = book.location.path("fonts")
    fonts = [layer.fonts for layer in layers]
    named = (family for f in fonts for family in (f.body, f.heading, f.label, *f.fallback))
    typefaces = find_typefaces(files, folder, [*filter(None, named)], report)
    stacks = _font_stacks(fonts, typefaces, folder, report)
    own_styles = [f"{FOLDER}/{name}.css"] if _exists(files, f"{FOLDER}/{name}.css") else []
    for sheet in manifest.css:
        with report.collecting():
            css = files.read_text(book.location.path(sheet), sheet.span)
            resolve_css_urls(css, files, cache)
            check_brackets(css)
            own_styles.append(book.location.path(sheet))
    used = {family for stack in stacks.values() for family in stack}
    palette = choose_palette(colours, edition)
    return Theme(
        name=name,
        palette=palette,
        background=None if edition.saves_ink else background,
        stacks=stacks,
        # The book's own style sheets may name any font that the project supplies.
        typefaces=tuple(
            f for f in typefaces if f.family in used or not files.bundled.is_file(f.path)
        ),
        cover_title=theme_files[0].cover_title,
        art=theme_files[0].art,
        page=theme_files[0].page,
        box_palettes={
            box_name(kind): palette.recoloured(box.colour)
            for kind, box in manifest.boxes.items()
            if box.colour
        },
        drop_caps=next((each.drop_caps for each in layers if each.drop_caps is not None), False),
        figures=theme_files[0].figures,
        bleed=edition.bleed,
        direction=direction_of(manifest.language),
        own_styles=tuple(own_styles),
        files=files,
        cache=cache,
    )


def _font_stacks(
    layers: Sequence[Fonts], typefaces: Sequence[Typeface], folder: str, report: Report
) -> dict[str, tuple[str, ...]]:
    """For each role, the families that the book and its themes name, and then their fallbacks."""
    families = {family_key(face.family): face.family for face in typefaces}

    def known(wanted: list[Text | None]) -> list[str]:
        for family in wanted:
            if family and family_key(family) not in families:
                nearest = did_you_mean(family, families.values())
                hint = f"put its .ttf or .otf files in {folder}/, or {nearest}"
                report.error(f"no font file has the family `{family}`", family.span, hint)
        return [families[family_key(f)] for f in wanted if f and family_key(f) in families]

    fallback = [*known([f for layer in layers for f in layer.fallback]), LAST_RESORT]
    fallback += [face.family for face in SYMBOL_FACES]
    return {
        role: tuple(dict.fromkeys([*known([getattr(layer, role) for layer in layers]), *fallback]))
        for role in ("body", "heading", "label")
    } | {"mono": (MONOSPACE, *fallback)}


def _exists(files: Files, path: str) -> bool:
    return files.holder(path).is_file(path)


def _read_theme(files: Files, name: str) -> ThemeFile:
    path = f"{FOLDER}/{name}.yaml"
    if not _exists(files, path):
        return ThemeFile()
    own = validate(ThemeFile, parse_yaml(files.holder(path).read_text(path)))
    if name == DEFAULT and None in (
        *own.colours.model_dump(exclude={"paper"}).values(),
        *own.fonts.model_dump().values(),
    ):
        raise fault("the default theme must set every colour and font", own.origin)
    return own
