"""Turns the CSS that applies to one element into declarations that suit any e-reader."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from rulewright.outputs.epub.colours import PageColours, legible_on, middle_tone, mixed_with_readers
from rulewright.outputs.epub.css_values import (
    Unsupported,
    as_colour,
    substituted,
    with_variables,
    words_of,
)

TYPE_SIZE = 10.0
"""In points: the size in an author's CSS that stands for the reader's own."""
_PROPERTY = re.compile(
    r"font(-(family|size|style|weight|variant(-caps|-numeric)?|feature-settings|synthesis-style))?"
    r"|text-(align|decoration|indent|shadow|transform)|(letter|word)-spacing|line-height|color"
    r"|(margin|padding)(-top|-right|-bottom|-left)?|((min|max)-)?(width|height)|box-s(izing|hadow)"
    r"|border(-top|-right|-bottom|-left)?(-color|-style|-width)?|border-(collapse|radius|spacing)"
    r"|background(-color|-image|-position|-repeat|-size|-clip)?|outline(-offset)?|object-fit"
    r"|list-style(-type|-position)?|content|counter-(increment|reset)|display|float|clear"
    r"|vertical-align|white-space|overflow-wrap|hyphens|(page-)?break-(before|after|inside)"
)
"""Positions, grids and the like are left out, since a reader divides the text into pages."""
_READERS_OWN = re.compile(r"font(-size)?|line-height|color|background.*|margin.*|padding.*|.*width")
_SIZE = r"([\d.]+(em|ex|%)|0|(x?x-)?(small|large)|smaller|medium|larger)"
_FORMS = {
    "font-size": f"{_SIZE}|inherit",
    "font": rf"(([a-z-]+|\d00) )*{_SIZE}( / [\w.%]+)? [^\d,/].*|inherit",
}
"""EPUBCheck reads these two values, and refuses a wrong one."""
_LINES = ("border", "outline", "box-shadow", "text-shadow")
_GROUND_COLOURS = ("background", "background-color")
_DISPLAY = re.compile(r"none|block|inline(-block|-table)?|list-item|table.*|flow-root")

Declaration = tuple[str, str]
Values = dict[str, list[str]]
"""The words of each property's value."""


@dataclass(frozen=True, eq=False)
class Inherited:
    """What an element's style depends on in its parent's."""

    variables: Mapping[str, str]
    colour: str
    ground: str | None = None
    """The opaque colour behind its text, if it is not on the reader's page."""


@dataclass(frozen=True)
class Declared:
    plain: str
    recent: str
    """Declarations that only a recent e-reader may see."""
    passed_on: Inherited


@dataclass(frozen=True)
class Simplifier:
    colours: PageColours
    direction: str

    def declared(self, cascade: Iterable[Declaration], parent: Inherited, tag: str) -> Declared:
        """`cascade` is in order of strength. For a pseudo-element, `tag` is its name."""
        cascade = list(cascade)
        own = {name: value for name, value in cascade if name.startswith("--")}
        variables = with_variables(parent.variables, own) if own else parent.variables
        values: Values = {}
        for name, words in self._plain(cascade, variables):
            if tag != "body" or not _READERS_OWN.fullmatch(name):
                # The last must come last, since it may be a shorthand for an earlier one.
                values.pop(name, None)
                values[name] = words
        is_empty = values.get("content", ["none"]) in (["none"], ["normal"])
        if tag in ("before", "after") and (is_empty or ("position", "absolute") in cascade):
            return Declared("", "", parent)
        if "width" in values:
            values.setdefault("max-width", ["100%"])
        ground, picture = self._adapt_ground(values, parent)
        colour, mixed = self._adapt_text(values, parent, ground)
        if not parent.ground:
            self._adapt_lines(values, ground)
        # Some e-readers paint no ground on a row.
        if ground and tag in ("td", "th"):
            values["background-color"] = [ground]
        recent = "; ".join(filter(None, [picture, mixed]))
        return Declared(_written(values), recent, Inherited(variables, colour, ground))

    def _plain(
        self, cascade: Iterable[Declaration], variables: Mapping[str, str]
    ) -> Iterator[tuple[str, list[str]]]:
        for name, value in (each for each in cascade if _PROPERTY.fullmatch(each[0])):
            with suppress(Unsupported, RecursionError):
                size = TYPE_SIZE if name in ("font", "font-size", "line-height") else None
                words = words_of(substituted(value, variables.get), size)
                if re.fullmatch(_FORMS.get(name, ".+"), " ".join(words)):
                    yield self._older(name, words)

    def _older(self, name: str, words: list[str]) -> tuple[str, list[str]]:
        """A declaration in the spelling that more e-readers know."""
        if name.startswith("break-"):
            return f"page-{name}", ["always"] if words in (["page"], ["column"]) else words
        if name == "display" and not _DISPLAY.fullmatch(words[0]):
            return name, ["inline-block" if "inline" in words[0] else "block"]
        if name == "float" and words == ["inline-start"]:
            return name, ["left" if self.direction == "ltr" else "right"]
        if name == "content" and "/" in words[1:]:
            return name, words[: words.index("/", 1)]
        return name, words

    def _adapt_text(self, values: Values, parent: Inherited, ground: str | None) -> tuple[str, str]:
        """Set the colour of the text. Return the book's colour, and what recent e-readers get."""
        colour = _text_colour(values, parent)
        if "color" in values:
            values["color"] = ["inherit"]
        if ground:
            values["color"] = [legible_on(ground, colour)]
            return colour, ""
        if colour == parent.colour or self.colours.is_readers_text(colour):
            return parent.colour, ""
        values["color"] = [middle_tone(colour)]
        # The mix takes its parent's colour, which must be the reader's own.
        may_mix = self.colours.is_ink(parent.colour)
        return colour, f"color: {mixed_with_readers(colour)}" if may_mix else ""

    def _adapt_lines(self, values: Values, ground: str | None) -> None:
        """For an element on the reader's page. On its own `ground`, its text has no ink to lend."""

        def adapted(word: str) -> str:
            colour = as_colour(word)
            if colour and self.colours.is_paper(colour):
                return "transparent"
            return "currentColor" if colour and self.colours.is_ink(colour) and not ground else word

        for name in (name for name in values if name.startswith(_LINES)):
            values[name] = list(map(adapted, values[name]))

    def _adapt_ground(self, values: Values, parent: Inherited) -> tuple[str | None, str]:
        """Set the background's colour. Return the opaque colour behind the text, if there is one,
        and the declarations of a picture, which older e-readers cannot scale."""
        own = {name: values.pop(name) for name in list(values) if name.startswith("background")}
        painted = [words for name, words in own.items() if name in _GROUND_COLOURS] or [[]]
        colour = next(filter(None, map(as_colour, painted[-1])), None)
        is_opaque = bool(colour and (parent.ground or not self.colours.is_pale(colour)))
        written = colour if is_opaque or not colour else self.colours.pale_ground(colour)
        picture = _picture(own, written or "transparent")
        ground = colour if is_opaque else parent.ground
        if picture and self.colours.is_pale(_text_colour(values, parent)):
            # A sepia mode darkens all text, and clears colours but not pictures from behind it.
            picture = ""
            if not ground:
                written = ground = self.colours.palette.solid
        if own:
            values["background-color"] = [written or "transparent"]
        return ground, picture


def _text_colour(values: Values, parent: Inherited) -> str:
    return as_colour(values.get("color", ["inherit"])[0]) or parent.colour


def _picture(background: Values, colour: str) -> str:
    """A theme's art has no size of its own, and fills its box unless it is given one."""
    words = [word for each in background.values() for word in each]
    if not any(word.startswith("url(") for word in words):
        return ""
    values = {name: [w for w in each if not as_colour(w)] for name, each in background.items()}
    if "/" not in words and any(word.startswith('url("art:') for word in words):
        values.setdefault("background-size", ["cover"])
    values.pop("background-color", None)
    return _written(values | {"background-color": [colour]})


def _written(values: Values) -> str:
    lists = {
        name: " ".join(words).replace(" , ", ", ").strip(" ,") for name, words in values.items()
    }
    return "; ".join(f"{name}: {value}" for name, value in lists.items() if value)
