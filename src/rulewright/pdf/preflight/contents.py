"""Checks on what is printed: fonts, pictures, colours, ink and transparency."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.diagnostics import Diagnostic
from rulewright.pdf.preflight.messages import error, profile_hint, warning
from rulewright.pdf.preflight.usage import ResourceUsage
from rulewright.project.printing import Printer

INK_TOLERANCE = 1
"""In percentage points. Four 8-bit channels cannot hit a limit exactly."""
PPI_TOLERANCE = 1.01

_MODELS = {"rgb": "RGB", "lab": "Lab", "cmyk": "CMYK", "grey": "grey"}


def check_contents(usages: list[ResourceUsage], printer: Printer) -> Iterator[Diagnostic]:
    for number, usage in enumerate(usages, 1):
        for font in sorted(usage.missing_fonts):
            hint = "export the PDF again with every font embedded"
            yield error("fonts", f"the font {font} is not embedded", hint, number)
        yield from _resolution(usage, printer, number)
        yield from _colour_spaces(usage, printer, number)
        for cause in sorted(usage.transparency) if not printer.transparency else ():
            yield error(
                "transparency",
                f"there is {cause}, and {printer.name} takes no transparency",
                "use solid colours, with no `opacity`; save such artwork as a PNG",
                number,
            )
    yield from _ink(usages, printer)


def _resolution(usage: ResourceUsage, printer: Printer, number: int) -> Iterator[Diagnostic]:
    coarsest = {}
    for picture in sorted(usage.pictures, key=lambda p: (-p.ppi, p.width, p.height)):
        if picture.ppi * PPI_TOLERANCE < printer.image_ppi:
            coarsest[picture.width, picture.height] = picture.ppi
    for (width, height), ppi in coarsest.items():
        diagnostic = error if ppi * PPI_TOLERANCE < printer.least_image_ppi else warning
        yield diagnostic(
            "resolution",
            f"a picture of {width} × {height} pixels prints at {ppi:.0f} ppi; "
            f"{printer.name} wants {printer.image_ppi}",
            f"use one {round(width * printer.image_ppi / max(ppi, 1e-6))} pixels wide, "
            "or print it smaller",
            number,
        )


def _colour_spaces(usage: ResourceUsage, printer: Printer, number: int) -> Iterator[Diagnostic]:
    allowed = " or ".join(_MODELS[model] for model in printer.colours_allowed)
    # Lab leaves the conversion to the printer, just as RGB does.
    accepted = {"none", *printer.colours_allowed, *["lab"] * ("rgb" in printer.colours_allowed)}
    cases = (
        (usage.spaces, "text or a drawing", f"convert the colours to {allowed}"),
        (
            usage.picture_spaces,
            "a picture",
            f"{profile_hint(printer)}; or print in grey (`colour: grey`)",
        ),
    )
    for spaces, subject, hint in cases:
        for space in sorted(spaces):
            if space.model == "spot":
                message = f"the spot colour {space.spot_name} needs an ink of its own"
                yield warning("colour", message, "convert it to CMYK", number)
            elif space.model not in accepted:
                message = f"{subject} is in {_MODELS[space.model]}; {printer.name} takes {allowed}"
                yield error("colour", message, hint, number)


def _ink(usages: list[ResourceUsage], printer: Printer) -> Iterator[Diagnostic]:
    if printer.ink_limit is None:
        return
    peaks = {number: round(usage.peak_ink * 100) for number, usage in enumerate(usages, 1)}
    if heavy := tuple(n for n, peak in peaks.items() if peak > printer.ink_limit + INK_TOLERANCE):
        yield error(
            "ink",
            f"ink reaches {max(peaks.values())}%; {printer.name} allows {printer.ink_limit}%",
            "lighten the darkest colours, or convert with a profile made for this limit",
            *heavy,
        )
