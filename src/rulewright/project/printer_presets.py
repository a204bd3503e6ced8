"""Finds a printer's preset, and overrides it with the book's own `press` settings."""

from __future__ import annotations

from rulewright.diagnostics import Report, Span, Text, UsageError, did_you_mean, fault
from rulewright.project.paper import INCH
from rulewright.project.printing import Press, Printer
from rulewright.sources.files import Files
from rulewright.sources.schema import validate
from rulewright.sources.yaml_text import parse_yaml

FOLDER = "templates/printers"
DESK_PRINTER = "home"


def preset_names(files: Files) -> list[str]:
    entries = [*files.bundled.names(FOLDER), *files.names(FOLDER)]
    return list(dict.fromkeys(e.removesuffix(".yaml") for e in entries if e.endswith(".yaml")))


def read_preset(files: Files, name: str) -> Printer:
    """Read a preset. An unknown name is a `BookError` if typed in a file, else a `UsageError`."""
    known = {preset.casefold(): preset for preset in preset_names(files)}
    if (found := known.get(name.casefold())) is None:
        message, hint = f"unknown printer preset `{name}`", did_you_mean(name, known.values())
        if isinstance(name, Text):
            raise fault(message, name.span, hint)
        raise UsageError(message, hint)
    path = f"{FOLDER}/{found}.yaml"
    text = files.holder(path).read_text(path)
    if not (settings := parse_yaml(text)):
        hint = "give the printer's figures, or delete the file"
        raise fault("this preset is empty", text.span, hint)
    return validate(Printer, settings)


def load_printer(files: Files, press: Press, preset_override: str | None = None) -> Printer:
    name = preset_override or press.preset
    preset = read_preset(files, name) if name else Printer()
    own = (press.model_fields_set & Printer.model_fields.keys()) - {"origin"}
    implied = {"colour": "cmyk"} if press.profile and preset.colour == "rgb" else {}
    printer = preset.model_copy(update=implied | {key: getattr(press, key) for key in own})
    if printer.colour == "grey" and printer.grey_pages_per_inch and "pages_per_inch" not in own:
        printer = printer.model_copy(update={"pages_per_inch": printer.grey_pages_per_inch})
    _check_settings(printer, press.origin if own else preset.origin)
    return printer


def _check_settings(printer: Printer, span: Span | None) -> None:
    if printer.binding and printer.binding not in printer.bindings:
        hint = f"remove `binding: {printer.binding}`, or use another printer"
        raise fault(f"{printer.name} makes only {printer.bindings[0]} books", span, hint)
    if printer.marks and not printer.marks_allowed:
        raise fault(f"{printer.name} takes no crop marks", span, "remove `marks: true`")
    for key, colour in (("colour", printer.colour), ("cover_colour", printer.cover_colour)):
        if colour and colour not in printer.colours_allowed:
            hint = f"set `{key}` to " + " or ".join(f"`{c}`" for c in printer.colours_allowed)
            raise fault(f"{printer.name} does not take `{key}: {colour}`", span, hint)


def check_spine_pages(press: Press, pages: int) -> None:
    """Refuse a spine or a cover template that was made for another page count."""
    if press.spine_pages not in (None, pages):
        key, thing = ("cover_template", "template") if press.cover_template else ("spine", "figure")
        raise fault(
            f"`{key}` is for {press.spine_pages} pages, but the handbook now has {pages}",
            press.origin,
            f"get the printer's {thing} for {pages} pages, and change `{key}` and `spine_pages`",
        )


def spine_width(printer: Printer, press: Press, pages: int, report: Report) -> float:
    """The width of the cover's spine: the book's own `spine`, or else the printer's formula."""
    if press.spine is not None:
        check_spine_pages(press, pages)
        return press.spine
    if printer.binding_for(pages) == "stapled":
        return 0.0
    inches = pages / printer.pages_per_inch + printer.spine_extra / INCH
    if printer.spine_from:
        setting = "`cover_template` or `spine`" if printer.cover_on_sheet else "`spine`"
        report.warn(
            f"the cover's spine, {inches:.3f} in, is only an estimate",
            press.origin,
            f"{printer.name} gives the width in {printer.spine_from}: look it up for {pages} "
            f"pages, and under `press` set {setting}, and `spine_pages: {pages}`",
        )
    return inches * INCH
