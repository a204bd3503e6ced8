"""Reads what a brew's styles mean, such as where a picture stands. The theme replaces the rest,
since positions and colours that suit one page and one background suit no other."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from rulewright.document.dialects.brew_hiding import without_comments
from rulewright.document.dialects.dialect import OPTIONAL, Reading
from rulewright.document.markdown.attributes import add_attributes, declarations
from rulewright.document.markdown.blocks import MarkdownBlock
from rulewright.project.cards import parse_colour
from rulewright.theme.palette import contrast

INJECTED = "data-injected"
PLACED, BACKDROP, COLUMNS, FOOTER = "brew-placed", "brew-backdrop", "brew-columns", "brew-footer"
"""Classes for what only a style, or a name that we use for something else, had said."""
PAGE_WIDTH, PAGE_HEIGHT, COLUMN_WIDTH = 816, 1056, 330
"""In pixels."""
LEAST_CONTRAST = 3.5

_CURLY = "data-curly"
_PIXELS = {"px": 1, "": 1, "pt": 4 / 3, "mm": 3.78, "cm": 37.8, "in": 96, "em": 13}
_KEPT = ("text-align", "font-style", "font-weight", "font-variant", "text-transform")
_SIDES = {"wrapLeft": "right", "wrapRight": "left"}
"""These classes name the side of the text, which is opposite the picture's."""
# A comma in quotes or brackets does not end a setting.
_SETTING = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^,;])+')
# Words or a picture that only the style sheet has.
_PRINTING_STYLE = re.compile(
    r"""content\s*:\s*["'][^"']*[^\W\d]{2}|background[\w-]*\s*:[^;{}]*url\("""
)


def attributes(typed: str) -> dict[str, str]:
    """Of a list such as `note,#tides,color:red,at="20% 30%"`."""
    found = {_CURLY: "yes"}
    for item in map(str.strip, _SETTING.findall(typed)):
        if setting := re.fullmatch(r"(?s)([^:=]*)([:=])(.*)", item):
            name, value = setting[1], setting[3].strip().strip('"')
            is_style = setting[2] == ":"
            add_attributes(found, {"style": f"{name}:{value}"} if is_style else {name: value})
        else:
            add_attributes(found, {"id": item[1:]} if item[:1] == "#" else {"class": item})
    return {name: value for name, value in found.items() if re.fullmatch(r"[a-z][\w-]*", name)}


def is_styling(block: MarkdownBlock, root: MarkdownBlock, reading: Reading) -> bool:
    """Whether it is the brew's style sheet, or an empty fence, which is a break between columns."""
    text = "\n".join(block.lines)
    is_first = block.kind == "fence" and block is root.children[0]
    is_sheet = block.info == "</style>" and text.rstrip().lower().endswith("</style>")
    is_sheet = is_sheet or (is_first and block.info.lower().split()[1:] == ["css"])
    if not (is_sheet or (block.kind == "fence" and block.closed and not text.strip())):
        return False
    if _PRINTING_STYLE.search(without_comments(text)):
        hint = "type the words, and place the pictures, that should print"
        reading.cannot_print("what this style sheet adds to the page", block.first, hint=hint)
    reading.discard(block)
    return True


def apply_injections(root: Element) -> None:
    """Gives each list of settings to the element just before it."""
    for parent in root.iter():
        before = None
        for child in parent:
            if child.attrib.pop(INJECTED, None) is None:
                before = child
            elif before is not None and not (before.tail or "").strip():
                add_attributes(before.attrib, child.attrib)
                child.attrib.clear()


def translate_styles(root: Element) -> None:
    is_placed: set[Element] = set()
    for element in root.iterfind(".//*"):
        classes, style = element.get("class", "").split(), declarations(element.get("style", ""))
        is_spacer = not (len(element) or (element.text or "").strip() or element.tag == "img")
        if style.get("position") == "absolute" or "imageMask" in element.get("class", ""):
            is_placed.update(element.iter("img"))
        if element.tag == "img":
            _place_picture(element, style, element in is_placed)
            continue
        if "footnote" in classes and (element.tag == "div" or _CURLY in element.attrib):
            classes[classes.index("footnote")] = FOOTER
        if "column-count" in style or "columns" in style:
            classes.append(COLUMNS)
        if style.get("column-span") == "all":
            classes.append("wide")
        element.attrib |= {"class": " ".join(classes), "style": "" if is_spacer else _kept(style)}
        if not classes:
            del element.attrib["class"]


def _kept(style: dict[str, str]) -> str:
    kept = {name: value for name, value in style.items() if name in _KEPT}
    # A pale colour was meant for a dark picture behind it.
    colour = parse_colour(style.get("color", ""))
    if colour and contrast(colour, "#ffffff") >= LEAST_CONTRAST:
        kept["color"] = colour
    return "; ".join(f"{name}: {value}" for name, value in kept.items())


def _place_picture(picture: Element, style: dict[str, str], is_placed: bool) -> None:
    classes = picture.get("class", "").split()
    is_placed = is_placed or "cover-image" in classes
    width = _pixels(
        style.get("width", picture.get("width", "")), PAGE_WIDTH if is_placed else COLUMN_WIDTH
    )
    height = _pixels(style.get("height", picture.get("height", "")), PAGE_HEIGHT)
    side = style.get("float") or next(filter(None, map(_SIDES.get, classes)), None)
    is_large = width > 0.7 * PAGE_WIDTH or height > 0.7 * PAGE_HEIGHT or not (width or height)
    if is_placed and is_large:
        is_low = "bottom" in style or _pixels(style.get("top", ""), PAGE_HEIGHT) > PAGE_HEIGHT / 3
        classes += [BACKDROP, "foot" if is_low else "top"]
        width = 0
    elif is_placed and 0 < width < 0.6 * COLUMN_WIDTH:
        side = "left" if "left" in style else "right"
    classes += [side] if side in ("left", "right") else []
    classes += [PLACED] if is_placed else []
    is_on_the_web = re.match(r"\w+:|/", picture.get("src", ""))
    classes += [OPTIONAL] if is_on_the_web else []
    picture.set("class", " ".join(classes))
    picture.attrib.pop("style", None)
    if width or (0 < height < 0.2 * PAGE_HEIGHT):
        share = round(100 * (width or height) / COLUMN_WIDTH)
        picture.set("width", f"{max(min(share, 100), 1)}%")
    else:
        picture.attrib.pop("width", None)


def _pixels(length: str, whole: float) -> float:
    found = re.fullmatch(r"(\d{1,5}(?:\.\d+)?)([a-z%]*)", length.strip())
    return float(found[1]) * (_PIXELS | {"%": whole / 100}).get(found[2], 0) if found else 0
