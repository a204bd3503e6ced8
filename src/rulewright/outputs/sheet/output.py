"""Each sheet's PDF and web page, and a filled copy for each ready-made character."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from rulewright.diagnostics import Report
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.job import Job
from rulewright.outputs.sheet.characters import SHEET_KEY, load_characters, sheet_of
from rulewright.outputs.sheet.filling import FilledSheet, SheetFiller, file_stems
from rulewright.outputs.sheet.form.controls import Control, list_controls, list_repeats
from rulewright.outputs.sheet.form.page_layout import MeasureTask, lay_out_sheet
from rulewright.outputs.sheet.form.text_fitting import TextFitter
from rulewright.outputs.sheet.html import (
    continuation_html,
    measuring_html,
    printed_html,
    shared_values,
    web_plan,
)
from rulewright.outputs.sheet.layout import SheetItem
from rulewright.outputs.sheet.sheet import Sheet, load_sheet
from rulewright.outputs.web.page import web_page
from rulewright.outputs.web.site import sheet_label
from rulewright.pictures.assets import asset_url, bundled_scripts
from rulewright.project.manifest import SheetSettings
from rulewright.project.paper import Paper
from rulewright.project.sheets import MAIN_SHEET, SheetSource, sheet_sources
from rulewright.rules.names import identifier
from rulewright.theme.font_metrics import FontMetrics, with_lining_figures
from rulewright.typeset.part_pdf import BlockArea, SourceMap
from rulewright.typeset.parts import Box, Typeset

CALCULATOR = "sheet/calculate.js"
WEB_STYLES = "sheet", "sheet-web"
WEB_SCRIPTS = (
    CALCULATOR, "sheet/characters.js", "sheet/waiting.js", "sheet/rolls.js", "sheet/portraits.js",
    "sheet/controls.js", "sheet/web.js",
)  # fmt: skip


def check(job: Job) -> None:
    # Only a PDF's fields are limited to their fonts' letters. A web page's take any text.
    report = job.report if job.context.is_for_print else Report()
    metrics = FontMetrics(_body_fonts(job), more_fonts=job.context.theme.symbol_fonts())
    fitter = TextFitter(metrics, "", job.book.manifest.language, report)
    for sheet in _sheets(job):
        for field in sheet.every_field:
            fitter.check("".join(choice.label for choice in field.choices), field.span)
    for _, character in _characters(job).values():
        _portrait_urls(job, character)
        for name, span in character.spans.items():
            fitter.check(character.values.get(name, ""), span)


def pdfs(job: Job) -> list[Artifact]:
    metrics = _field_metrics(job)
    return [pdf for sheet in _sheets(job) for pdf in _pdfs_of(job, sheet, metrics)]


def _pdfs_of(job: Job, sheet: Sheet, metrics: FontMetrics) -> list[Artifact]:
    """The blank sheet, and a copy for each character that uses it."""
    from rulewright.outputs.sheet.form.form import SheetForm, add_fields, print_values

    context = job.context
    css = context.theme.stylesheet("sheet")

    def measure(items: Sequence[tuple[SheetItem, float]], em: float) -> Mapping[str, Box]:
        part = job.part(sheet.source.pdf_stem, measuring_html(context, sheet, items, em), css)
        return job.lay_out([MeasureTask(part)])[0].boxes

    def printed(portraits: Mapping[str, str]) -> Typeset:
        html = printed_html(context, sheet, layout.pages, layout.type_size, portraits)
        return job.lay_out([job.part(sheet.source.pdf_stem, html, css)])[0]

    layout = lay_out_sheet(sheet, measure)
    job.report.add(*layout.errors)
    if layout.errors and not job.draft:
        return []
    blank = printed({})
    controls = list_controls(layout, blank.boxes, sheet.plan, metrics, job.report)
    script = bundled_scripts(job.book.files, CALCULATOR, "sheet/form.js")
    repeats = list_repeats(layout, blank.boxes)
    form = SheetForm(controls, repeats, sheet.plan, script, metrics, context.theme.palette.ink)
    fitter = TextFitter(
        metrics, context.labels["continued"], job.book.manifest.language, job.report
    )

    copies = {sheet.source.pdf_stem: FilledSheet("", sheet.plan.calculate({}), {}, (), sheet.span)}
    copies |= {stem: filled for stem, (own, filled) in _characters(job).items() if own is sheet}
    fitted, continuations = {}, {}
    for stem, filled in copies.items():
        fitted[stem], overflows = fitter.fit(controls, filled.values, filled.spans)
        if overflows or filled.extra_rows:
            more = continuation_html(context, sheet, filled, overflows)
            continuations[stem] = job.part(stem, more, css)
    continued = dict(zip(continuations, job.lay_out(list(continuations.values())), strict=True))

    def finished(stem: str, filled: FilledSheet) -> Artifact:
        pages = printed(_portrait_urls(job, filled)) if filled.portraits else blank
        typesets = [pages, continued[stem]] if stem in continued else [pages]
        stitched = job.stitch(typesets, filled.name or sheet_label(context, sheet.source))
        pdf = stitched.open()
        if job.edition.name == "press":
            print_values(pdf, form, fitted[stem])
        else:
            add_fields(pdf, form, fitted[stem], filled.values)
        sources = partial(_with_controls, stitched.sources, controls, sheet.paper)
        return job.finish(stem, pdf, sources=sources)

    return [finished(stem, filled) for stem, filled in copies.items()]


def _with_controls(
    sources: SourceMap, controls: Sequence[Control], paper: Paper
) -> list[list[BlockArea]]:
    """A sheet is mostly blank, so in the preview a field's box opens its source too."""
    pages = sources()
    for control in controls:
        box, span = control.box, control.field.span
        left, right = box.x / paper.width, (box.x + box.width) / paper.width
        top, bottom = box.y / paper.height, (box.y + box.height) / paper.height
        at = f"{span.path}:{span.line}"
        pages[box.page].append(BlockArea(at, left, top, right, bottom, control.name))
    return pages


def web_pages(job: Job) -> list[Artifact]:
    """A page for each sheet. If none is the main one, `sheet.html` lists them."""
    sheets = _sheets(job)
    links = [(sheet.source, sheet_label(job.context, sheet.source)) for sheet in sheets]
    files = [file for sheet in sheets for file in _web_page(job, sheet, links)]
    if not any(sheet.source.is_main for sheet in sheets):
        files += web_page(job, MAIN_SHEET, "sheet/choose.html", styles=WEB_STYLES, sheets=links)
    # The pages share their fonts and pictures.
    return list({file.path: file for file in files}.values())


def _web_page(job: Job, sheet: Sheet, links: Sequence[tuple[SheetSource, str]]) -> list[Artifact]:
    return web_page(
        job,
        sheet.source.page_stem,
        "sheet/web.html",
        styles=WEB_STYLES,
        scripts=WEB_SCRIPTS,
        source=sheet.source,
        sheets=links,
        rows=sheet.rows,
        footer=sheet.footer,
        plan=web_plan(sheet, job.book.decimal_mark),
        name_field=sheet.running_head.field.name if sheet.running_head.field else "name",
        book_id=job.book.id,
        variant=job.book.variant_name or "",
        **shared_values(sheet, on_web=True),
    )


def _output(job: Job) -> SheetSettings:
    return job.book.manifest.outputs.sheet or SheetSettings()


def _sheets(job: Job) -> list[Sheet]:
    def load() -> list[Sheet]:
        paper = job.desk_paper(_output(job).paper)
        return [load_sheet(job.context, job.prose, one, paper) for one in sheet_sources(job.book)]

    return job.once("sheets", load)


def _characters(job: Job) -> dict[str, tuple[Sheet, FilledSheet]]:
    """Each ready-made character with its sheet, by the stem of its file."""

    def read() -> dict[str, tuple[Sheet, FilledSheet]]:
        book, report = job.book, job.report
        sheets = {sheet.source.name: sheet for sheet in _sheets(job)}
        fillers = {name: SheetFiller(s, book.rules.wording, report) for name, s in sheets.items()}

        def is_field(name: str) -> bool:
            is_key = identifier(name) == SHEET_KEY and list(sheets) != [MAIN_SHEET]
            return is_key or any(filler.is_field(name) for filler in fillers.values())

        found = []
        for character in load_characters(book.files, book.location, _output(job), is_field, report):
            with report.collecting():
                name, own = sheet_of(character, [sheet.source for sheet in sheets.values()])
                found.append((sheets[name], fillers[name].fill(own)))
        stems = file_stems([filled for _, filled in found])
        return {f"characters/{stem}": pair for stem, pair in zip(stems, found, strict=True)}

    return job.once("characters", read)


def _portrait_urls(job: Job, character: FilledSheet) -> dict[str, str]:
    urls = {}
    for field, name in character.portraits.items():
        with job.report.collecting():
            urls[field] = asset_url(job.prose.picture(name))
    return urls


def _body_fonts(job: Job) -> list[bytes]:
    return [job.book.files.read_asset(face.path) for face in job.context.theme.faces("body")]


def _field_metrics(job: Job) -> FontMetrics:
    first, *others = _body_fonts(job)
    return FontMetrics(
        [with_lining_figures(first), *others], more_fonts=job.context.theme.symbol_fonts()
    )
