"""Works out a paragraph's or a run's formatting from its styles and its own settings."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from xml.etree.ElementTree import Element

from rulewright.importers.word.content import Role, RunFormat
from rulewright.importers.word.package import is_on, setting, whole_number
from rulewright.sources.gm_marks import is_gm_heading, names_gm_text

MAX_STYLE_ANCESTORS = 30
MAX_INVISIBLE_DIFFERENCE = 16
"""Between a channel of the text's colour and of its ground's, out of 255."""

Properties = dict[str, dict[str, str]]
"""The attributes of each setting, as in `{"sz": {"val": "24"}}`."""

# Word stores its own styles' names in English, but other programs translate them.
_HEADING = re.compile(
    r"(?:heading|überschrift|titre|t[ií]tulo|encabezado|titolo|nagłówek|kop|rubrik|overskrift"
    r"|otsikko|nadpis|címsor|başlık|заголовок|見出し|标题|標題|제목) ?([1-9])"
)
_ROLES: dict[Role, str] = {
    "title": "title|titel|titre|t[ií]tulo|titolo|tytuł|название",
    "subtitle": "subtitle|untertitel|sous-titre|subt[ií]tulo|sottotitolo|podtytuł|подзаголовок",
    "caption": "(?:image |table |figure )?caption|figure|beschriftung|légende|didascalia|legenda",
    "contents": "(?:toc|contents) ?(?:[1-9]|heading)|table of figures|index heading",
}
_BOXES = {
    "read-aloud": r".*(?:read[ -]?aloud|boxed ?text).*",
    "stat-block": r".*stat ?block.*",
    "sidebar": r".*(?:sidebar|callout).*",
    "quote": r"(?:intense |block ?)?quot(?:e|ations?)|block ?text|zitat|citation|cita",
    **{kind: rf"{kind}s?(?: ?(?:box|text))?" for kind in ("example", "note", "tip", "warning")},
}
_LINKED_STYLE = re.compile(r" (?:char|zchn|car|carattere|carácter|znak|знак)[0-9]*$")
"""Word adds this to a paragraph style's name when the style is put on only part of a line."""
_HIGHLIGHTS = {"black": "000000", "white": "FFFFFF", "red": "FF0000", "yellow": "FFFF00"}
_HIGHLIGHTS |= {"blue": "0000FF", "green": "00FF00", "cyan": "00FFFF", "magenta": "FF00FF"}
_TOGGLES = ("vanish", "b", "i", "strike", "dstrike")


def properties(element: Element | None) -> Properties:
    """The settings in a `pPr`, `rPr` or `tcPr`. Those of its list and borders are among them."""
    found: Properties = {}
    for child in () if element is None else element:
        found[child.tag] = child.attrib
        if child.tag in ("numPr", "pBdr"):
            found |= properties(child)
    return found


def merged(*layers: Properties) -> Properties:
    """The last layer wins."""
    found: Properties = {}
    for layer in layers:
        for name, attributes in layer.items():
            adds_to_earlier = name in ("ind", "rFonts", "lang") and name in found
            found[name] = found[name] | attributes if adds_to_earlier else attributes
    return found


def value(settings: Properties, name: str, attribute: str = "val") -> str:
    return settings[name].get(attribute, "") if name in settings else ""


def is_set(settings: Properties, name: str) -> bool:
    return name in settings and is_on(settings[name].get("val", "1"))


@dataclass(frozen=True)
class WordStyle:
    """A style, with all that it inherits."""

    names: tuple[str, ...] = ()
    """In lower case: its own, and then its ancestors'."""
    paragraph: Properties = field(default_factory=dict)
    run: Properties = field(default_factory=dict)
    cell: Properties = field(default_factory=dict)
    regions: Mapping[str, WordStyle] = field(default_factory=dict)
    """Of a table's style: what it adds in `firstRow`, `band1Horz` and so on."""

    @cached_property
    def role(self) -> Role:
        own = self.names[0] if self.names else ""
        # LibreOffice bases `Table` and `Figure` on its caption style.
        inherited: Role = "caption" if "caption" in self.names else "text"
        return next((role for role, n in _ROLES.items() if re.fullmatch(n, own)), inherited)

    @cached_property
    def named_level(self) -> int | None:
        return next((int(found[1]) for n in self.names if (found := _HEADING.fullmatch(n))), None)

    @cached_property
    def box(self) -> str:
        for name in (_LINKED_STYLE.sub("", name) for name in self.names):
            if names_gm_text(name) or is_gm_heading(name):
                return "gm"
            for kind, pattern in _BOXES.items():
                if re.fullmatch(pattern, name):
                    return kind
        return ""


def combined(styles: Sequence[WordStyle]) -> WordStyle:
    """The last style wins."""
    names = {name for style in styles for name in style.regions}
    return WordStyle(
        tuple(name for style in reversed(styles) for name in style.names),
        merged(*(style.paragraph for style in styles)),
        merged(*(style.run for style in styles)),
        merged(*(style.cell for style in styles)),
        {name: combined([s.regions[name] for s in styles if name in s.regions]) for name in names},
    )


class WordStyles:
    def __init__(self, root: Element) -> None:
        self._elements = {style.get("styleId", ""): style for style in root.iterfind("style")}
        self._defaults = {
            style.get("type"): id
            for id, style in self._elements.items()
            if is_on(style.get("default"))
        }
        self._base = properties(root.find("docDefaults/rPrDefault/rPr"))
        self._resolved: dict[str, WordStyle] = {}

    def get(self, id: str, kind: str) -> WordStyle:
        id = id or self._defaults.get(kind, "")
        if id not in self._resolved:
            chain: list[Element] = []
            element = self._elements.get(id)
            while element is not None and len(chain) < MAX_STYLE_ANCESTORS:
                chain.append(element)
                element = self._elements.get(setting(element, "basedOn") or "\0")
            # A file that a program wrote may use `Heading1` and not define it.
            own = [_style_of(each) for each in reversed(chain)] or [WordStyle((id.lower(),))]
            self._resolved[id] = combined(own)
        return self._resolved[id]

    def run_properties(self, own: Properties, outer: Sequence[WordStyle]) -> Properties:
        """`outer` has the styles of the run's table and paragraph."""
        character = self.get(value(own, "rStyle"), "character")
        layers = [self._base, *(style.run for style in outer), character.run]
        # One style cannot turn off what a style of another kind turns on. The run itself can.
        toggles: Properties = {n: {} for layer in layers for n in _TOGGLES if is_set(layer, n)}
        # Only a paragraph's style can make a box.
        is_for_gm = any(style.box == "gm" for style in (*outer[:-1], character))
        for_gm: Properties = {"vanish": {}} if is_for_gm else {}
        return merged(*layers, toggles, own, for_gm)


def _style_of(element: Element) -> WordStyle:
    name = (setting(element, "name") or element.get("styleId", "")).lower()
    return WordStyle(
        (name[:100],),
        properties(element.find("pPr")),
        properties(element.find("rPr")),
        properties(element.find("tblPr")) | properties(element.find("tcPr")),
        {region.get("type", ""): _style_of(region) for region in element.iterfind("tblStylePr")},
    )


def heading_level(style: WordStyle, settings: Properties) -> int | None:
    if "outlineLvl" not in settings:
        return style.named_level
    level = whole_number(value(settings, "outlineLvl"), 9)
    return level + 1 if 0 <= level < 9 else None


def run_format(settings: Properties) -> RunFormat:
    script = value(settings, "vertAlign")
    tags = {
        "u": value(settings, "u") not in ("", "none"),
        "del": is_set(settings, "strike") or is_set(settings, "dstrike"),
        "mark": value(settings, "highlight") not in ("", "none", "white", "black"),
        "sup": script == "superscript",
        "sub": script == "subscript",
    }
    chosen = tuple(tag for tag, is_used in tags.items() if is_used)
    return RunFormat(is_set(settings, "b"), is_set(settings, "i"), chosen)


def shading(settings: Properties) -> str | None:
    """The colour that fills a run, a paragraph or a cell, as six hex digits."""
    is_solid = value(settings, "shd") == "solid"
    colour = value(settings, "shd", "color" if is_solid else "fill").upper()
    return colour if re.fullmatch("[0-9A-F]{6}", colour) else None


def has_frame(settings: Properties) -> bool:
    """Whether a paragraph has a border at a side. One only above or below is a rule."""
    return any(value(settings, side) not in ("", "nil", "none") for side in ("left", "start"))


def matches_its_ground(settings: Properties, ground: str | None) -> bool:
    """Whether a run is white on white, or blacked out, which is how Google Docs hides text."""
    own_ground = _HIGHLIGHTS.get(value(settings, "highlight")) or shading(settings)
    colour = value(settings, "color")
    if value(settings, "highlight") not in ("", "none") and not own_ground:
        return False
    if not re.fullmatch("[0-9A-Fa-f]{6}", colour):
        # The automatic colour turns white on a dark page, paragraph or cell.
        colour, ground = "000000", None
    if not (ground := own_ground or ground):
        return False
    pairs = zip(bytes.fromhex(colour), bytes.fromhex(ground), strict=True)
    return all(abs(first - second) <= MAX_INVISIBLE_DIFFERENCE for first, second in pairs)
