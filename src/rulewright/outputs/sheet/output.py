"""`sheet.pdf`, a filled copy for each ready-made character, and the sheet's web page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from rulewright.outputs.artifact import Artifact
from rulewright.outputs.job import Job
from rulewright.outputs.sheet.characters import load_characters
from rulewright.outputs.sheet.filling import FilledSheet, SheetFiller, file_stems
from rulewright.outputs.sheet.form.controls import list_controls, list_repeats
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
from rulewright.pictures.assets import bundled_scripts
from rulewright.project.manifest import SheetSettings
from rulewright.theme.font_metrics import FontMetrics, with_lining_figures
from rulewright.typeset.parts import Box

CALCULATOR = "sheet/calculate.js"


def check(job: Job) -> None:
    fitter = TextFitter(FontMetrics(_body_fonts(job)), "", job.report)
    sheet = _sheet(job)
    for field in sheet.every_field:
        fitter.check("".join(choice.label for choice in field.choices), field.span)
    for character in _characters(job):
        for name, span in character.spans.items():
            fitter.check(character.values.get(name, ""), span)


def pdfs(job: Job) -> list[Artifact]:
    from rulewright.outputs.sheet.form.form import SheetForm, add_fields, print_values

    sheet, context = _sheet(job), job.context
    css = context.theme.stylesheet("sheet")

    def measure(items: Sequence[tuple[SheetItem, float]], em: float) -> Mapping[str, Box]:
        part = job.part("sheet", measuring_html(context, sheet, items, em), css)
        return job.lay_out([MeasureTask(part)])[0].boxes

    layout = lay_out_sheet(sheet, measure)
    job.report.add(*layout.errors)
    if layout.errors and not job.draft:
        return []
    html = printed_html(context, sheet, layout.pages, layout.type_size)
    (blank,) = job.lay_out([job.part("sheet", html, css)])
    metrics = _field_metrics(job)
    controls = list_controls(layout, blank.boxes, sheet.plan, metrics, job.report)
    script = bundled_scripts(job.book.files, CALCULATOR, "sheet/form.js")
    repeats = list_repeats(layout, blank.boxes)
    form = SheetForm(controls, repeats, sheet.plan, script, metrics, context.theme.palette.ink)
    fitter = TextFitter(metrics, context.labels["continued"], job.report)

    characters = _characters(job)
    copies = {"sheet": FilledSheet("", sheet.plan.calculate({}), {}, (), sheet.span)}
    copies |= zip((f"characters/{s}" for s in file_stems(characters)), characters, strict=True)
    fitted, continuations = {}, {}
    for stem, filled in copies.items():
        fitted[stem], overflows = fitter.fit(controls, filled.values, filled.spans)
        if overflows or filled.extra_rows:
            more = continuation_html(context, sheet, filled, overflows)
            continuations[stem] = job.part(stem, more, css)
    continued = dict(zip(continuations, job.lay_out(list(continuations.values())), strict=True))

    def finished(stem: str, filled: FilledSheet) -> Artifact:
        typesets = [blank, continued[stem]] if stem in continued else [blank]
        pdf = job.stitch(typesets, filled.name or context.labels["character_sheet"]).open()
        if job.edition.name == "press":
            print_values(pdf, form, fitted[stem])
        else:
            add_fields(pdf, form, fitted[stem], filled.values)
        return job.finish(stem, pdf)

    return [finished(stem, filled) for stem, filled in copies.items()]


def web_pages(job: Job) -> list[Artifact]:
    sheet = _sheet(job)
    return web_page(
        job,
        "sheet",
        "sheet/web.html",
        styles=("sheet", "sheet-web"),
        scripts=(CALCULATOR, "sheet/characters.js", "sheet/controls.js", "sheet/web.js"),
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


def _sheet(job: Job) -> Sheet:
    paper = job.desk_paper(_output(job).paper)
    return job.once("sheet", partial(load_sheet, job.context, job.prose, _output(job), paper))


def _characters(job: Job) -> list[FilledSheet]:
    def read() -> list[FilledSheet]:
        book, report = job.book, job.report
        filler = SheetFiller(_sheet(job), book.decimal_mark, report)
        found = load_characters(book.files, book.location, _output(job), filler.is_field, report)
        return [filler.fill(character) for character in found]

    return job.once("characters", read)


def _body_fonts(job: Job) -> list[bytes]:
    return [job.book.files.read_asset(face.path) for face in job.context.theme.faces("body")]


def _field_metrics(job: Job) -> FontMetrics:
    first, *others = _body_fonts(job)
    return FontMetrics([with_lining_figures(first), *others])
