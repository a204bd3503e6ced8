"""`book.yaml`: what a book is called, what is in it and what to make of it."""

from __future__ import annotations

import datetime
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from rulewright.diagnostics import Text
from rulewright.project.cards import CardsSettings
from rulewright.project.figure_options import Names
from rulewright.project.isbn import Isbn
from rulewright.project.own_boxes import OwnBoxes
from rulewright.project.paper import A5, LETTER, Length, PaperSize, TypeSize, parse_paper
from rulewright.project.printing import Booklet, Press
from rulewright.project.theme_file import Colour, Colours, Fonts
from rulewright.sources.schema import Model, OptionalMarkdown


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _language_tag(tag: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", tag):
        raise ValueError(f"`{tag}` is not a language code", "write one such as `en` or `pt-BR`")
    primary, *rest = re.split("[-_]", tag)
    return "-".join([primary.lower(), *rest])


def _check_folder_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", name):
        raise ValueError(f"`{name}` cannot name a folder", "use letters, digits, `-` and `_`")
    return name


Texts = Annotated[
    tuple[Text, ...], BeforeValidator(_as_list, json_schema_input_type=list[str] | str)
]


class Margins(Model):
    top: Length | None = None
    bottom: Length | None = None
    inner: Length | None = None
    """The bound edge."""
    outer: Length | None = None


class Cover(Model):
    art: Text | None = None
    """A picture that fills the front cover."""
    back_art: Text | None = None
    """A picture that fills the back cover."""
    wrap_art: Text | None = None
    """In place of those, one wide picture for the back, the spine and the front."""
    alt: Text | None = None
    """What the picture shows, for readers who cannot see it."""
    back_alt: Text | None = None
    """The same for `back_art`."""
    title_at: Literal["top", "middle", "bottom"] | None = None
    """Where the title goes on the picture. Unless set, wherever the picture is calm."""
    title_colour: Colour | None = None
    """On the picture. Unless set, white or the ink, whichever shows better."""
    show_title: bool = True
    """Turn off if the picture has the title in it."""
    emblem: OptionalMarkdown = None
    """Shown large on a cover with no picture, such as `{{ dice(4, 5, 6) }}`."""
    back: OptionalMarkdown = None
    """Markdown for the back cover."""
    inside_front: Text | None = None
    """A Markdown file or a picture, to fill the inside of a handbook's front cover."""
    inside_back: Text | None = None
    """The same for its back cover."""

    @model_validator(mode="after")
    def _one_thing_for_each_face(self) -> Cover:
        if self.wrap_art and (self.art or self.back_art):
            other = "art" if self.art else "back_art"
            raise ValueError(f"`wrap_art` leaves no room for `{other}`", "delete one of them")
        if self.inside_front and self.inside_front == self.inside_back:
            hint = f"name a new file for one of them, and write `![[{self.inside_back}]]` in it"
            raise ValueError("one file is inside both covers", hint)
        return self


class Volume(Model):
    """The settings that handbooks and zines share."""

    title: Text | None = None
    """In place of the book's."""
    subtitle: OptionalMarkdown = None
    """In place of the book's."""
    chapters: Texts | None = None
    """In place of the book's. An entry may be one section: `combat.md#sneak-attack`."""
    paper: PaperSize = A5
    """A name such as `a5` or `letter`, or a size such as `140x216mm`."""
    columns: int | None = Field(default=None, ge=1, le=3)
    """One on small paper and two on Letter or A4, unless set."""
    type_size: TypeSize | None = None
    """Chosen for the width of a column, unless set."""
    margins: Margins = Field(default_factory=Margins)
    cover: bool = True
    booklet: Booklet | None = None
    """Also impose the pages on sheets, to fold and staple."""
    spreads: bool = False
    """Also write facing pages side by side, for reading on a screen."""


class Handbook(Volume):
    contents: int = Field(default=2, ge=0, le=4)
    """How many levels of heading the contents list; 0 leaves them out."""
    list_of_tables: bool = False
    numbered: bool = True
    """Whether chapter openers show a number."""
    chapters_start: Literal["any", "left", "right", "new-page"] = "any"
    """`left` and `right` add a page where they must. `new-page` stops short notes running on."""
    layout: Literal["flow", "spreads"] = "flow"
    """`spreads` fits each chapter to whole pages, and has one of two pages face itself."""
    smallest_type: TypeSize | None = None
    """For a section that is fitted to its pages. 8pt, or a little under `type_size`, unless set."""
    largest_type: TypeSize | None = None
    tabs: bool | None = None
    """Whether each chapter has a thumb tab on the outer edge. Unless set, as the theme has it."""


class Zine(Volume):
    pages: int | None = Field(default=None, ge=4, le=400, multiple_of=4)
    """Fit the type so that the zine, covers included, has exactly this many pages."""
    layout: Literal["flow", "spreads"] | None = None
    """`flow` runs the chapters on, and `spreads` fits each to whole pages. Unless set, they run
    on unless `pages` leaves room for each to have its own."""
    contents: int | None = Field(default=None, ge=0, le=4)
    """How many levels of heading the contents list. Unless set, a long zine with a page to spare
    has contents."""
    smallest_type: TypeSize = 8.0
    largest_type: TypeSize = 12.0


class MiniZine(Model):
    """Eight pages, covers included, folded from one sheet."""

    title: Text | None = None
    subtitle: OptionalMarkdown = None
    chapters: Texts | None = None
    paper: PaperSize | None = None
    """The sheet; Letter or A4 to match the handbook, unless set."""
    smallest_type: TypeSize = 6.0
    largest_type: TypeSize = 10.0


class Pamphlet(MiniZine):
    """A cover and five panels of text, on both sides of a sheet that is folded in three."""

    art: Text | None = None
    """A picture that fills its front, in place of the cover's."""
    alt: Text | None = None
    """What that picture shows."""
    smallest_type: TypeSize = 7.5
    largest_type: TypeSize = 11.0


class ScreenSettings(Model):
    """The settings under `outputs.screen` in `book.yaml`."""

    file: Text = Text("screen.yaml")
    """In the book's folder."""
    paper: PaperSize | None = None
    """Of one panel: `letter landscape`, `4x6`, or a size such as `210x210mm`. Unless set, Letter
    or A4 on its side, to match the handbook."""


class SheetSettings(Model):
    """The settings under `outputs.sheet` in `book.yaml`."""

    file: Annotated[Names, Field(min_length=1)] = (Text("sheet.yaml"),)
    """The sheet's file, or a list of several."""
    paper: PaperSize | None = None
    """Such as `a5 landscape` or `140x216mm`. Letter or A4 to match the handbook, unless set."""
    characters: Names | None = None
    """Files of ready-made characters. Unless set, `characters.yaml`, `.csv` and `.xlsx`."""
    encoding: Text | None = None
    """Of their CSV files, if those were saved in a legacy one such as `windows-1252`."""


def _day(typed: Any) -> Any:
    try:
        return datetime.date.fromisoformat(typed) if isinstance(typed, str) else typed
    except ValueError:
        raise ValueError(f"`{typed}` is not a date", "write one such as `2027-03-21`") from None


class Epub(Model):
    """The settings under `outputs.epub` in `book.yaml`."""

    cover: Text | None = None
    """A finished picture, title and all, in place of the handbook's front cover."""
    isbn: Isbn | None = None
    """The e-book's own, in place of the book's."""
    date: Annotated[datetime.date, BeforeValidator(_day)] | None = None
    """When it is published, such as `2027-03-21`."""


class Outputs(Model):
    handbook: Handbook | None = None
    screen: ScreenSettings | None = None
    sheet: SheetSettings | None = None
    cards: CardsSettings | None = None
    zine: Zine | None = None
    minizine: MiniZine | None = None
    pamphlet: Pamphlet | None = None
    epub: Epub | None = None

    @field_validator(
        "handbook", "screen", "sheet", "cards", "zine", "minizine", "pamphlet", mode="before"
    )
    @classmethod
    def _refuse_bare_word(cls, settings: Any) -> Any:
        if isinstance(settings, Text) and settings and ":" not in settings:
            paper = settings if re.search(r"\d|letter", settings.lower()) else "a5"
            hint = (
                f"write `{{paper: {paper}}}`, or `{{}}` for the defaults; "
                "delete the line to leave it out"
            )
            raise ValueError(f"an output takes settings, not `{settings}`", hint)
        return settings

    @model_validator(mode="after")
    def _zine_follows_handbook(self) -> Outputs:
        """If the handbook's paper is in inches, a zine with no `paper` is half-letter, not A5."""
        has_no_paper = self.zine and "paper" not in self.zine.model_fields_set
        if (
            self.zine
            and has_no_paper
            and self.handbook
            and self.handbook.paper.desk_sheet == LETTER
        ):
            zine = self.zine.model_copy(update={"paper": parse_paper("half-letter")})
            return self.model_copy(update={"zine": zine})
        return self


class Variant(Model):
    title: Text | None = None
    """Printed on the cover, under the book's title."""
    set: dict[Text, Text] = Field(default_factory=dict)
    """Options to change."""
    gm: bool = False
    """Whether text for the GM alone is included."""
    language: Annotated[str, AfterValidator(_language_tag)] | None = None
    """Makes it a translation, whose files are in `translations/<book>/<language>/`."""


class Manifest(Model):
    title: Text
    subtitle: OptionalMarkdown = None
    authors: Texts = ()
    credits: OptionalMarkdown = None
    """Markdown for the page behind the cover: thanks and licence."""
    version: Text | None = None
    """Such as `1.1`. It is printed with the credits."""
    isbn: Isbn | None = None
    """Printed with the credits, and as a barcode on the back cover."""
    language: Annotated[str, AfterValidator(_language_tag)] = "en"
    """Sets hyphenation, labels, the decimal mark and the order of the index."""
    encoding: Text = Text("utf-8")
    """The chapters' encoding, if they were saved in a legacy one such as `windows-1252`."""
    chapters: Texts | None = None
    """Files or folders, in reading order. Unless set, every Markdown file in name order."""
    theme: Text = Text("classic")
    """`dungeon`, `tome`, `riso`, `manual`, `classic`, `ink`, `modern`, or one of your own."""
    colours: Colours = Field(default_factory=Colours)
    background: Text | None = None
    """A picture under every page, such as a paper's grain. The `home` edition leaves it out."""
    fonts: Fonts = Field(default_factory=Fonts)
    drop_caps: bool | None = None
    """Whether each chapter opens with a drop cap. The theme decides, unless set."""
    boxes: OwnBoxes = Field(default_factory=dict)
    """Your own kinds of box, such as `omen: {like: note, colour: "#553388"}`."""
    css: Texts = ()
    """Your own style sheets, applied last."""
    labels: dict[Text, Text] = Field(default_factory=dict)
    """Your own words for ours, such as `contents: What is inside`."""
    spot_art: Text | None = None
    """A folder of pictures for the holes in pages, or `none`. Unless set, the theme's own art."""
    cover: Cover = Field(default_factory=Cover)
    press: Press = Field(default_factory=Press)
    samples: Texts | None = None
    """What `publish` shows on a store page: pages such as `6-7`, headings, or `screen`."""
    variants: dict[Annotated[str, AfterValidator(_check_folder_name)], Variant] = Field(
        default_factory=dict
    )
    """Other versions of the book, each built beside it."""
    outputs: Outputs = Field(default_factory=lambda: Outputs(handbook=Handbook()))

    @model_validator(mode="after")
    def _inside_covers_need_covers(self) -> Manifest:
        handbook = self.outputs.handbook
        if (self.cover.inside_front or self.cover.inside_back) and not (
            handbook and handbook.cover
        ):
            hint = "add `handbook: {cover: true}` to `outputs`; `booklet: {}` makes it fold"
            raise ValueError("only a handbook with covers has pages inside them", hint)
        return self

    @field_validator("cover", mode="before")
    @classmethod
    def _refuse_bare_file_name(cls, cover: Any) -> Any:
        if isinstance(cover, Text) and re.search(r"\.\w{3,4}$", cover):
            raise ValueError("`cover` takes settings", f"write `cover: {{art: {cover}}}`")
        return cover

    @field_validator("outputs", mode="before")
    @classmethod
    def _default_outputs(cls, outputs: Any) -> Any:
        if outputs and not isinstance(outputs, dict | Outputs):
            hint = "give each a line of its own, such as `handbook: {}`, with no dash before it"
            raise ValueError("`outputs` takes outputs and their settings", hint)
        return outputs or Outputs(handbook=Handbook())
