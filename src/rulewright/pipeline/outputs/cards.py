"""`cards.pdf`: decks of cards, on sheets to print and cut."""

from __future__ import annotations

from math import ceil

from rulewright.book.cards import CardsOutput
from rulewright.diagnostics import BookError, counted, fault
from rulewright.pdf.fit.cards import Fronts
from rulewright.pdf.parts import Task, Typeset
from rulewright.pipeline.job import Job
from rulewright.pipeline.store import Artifact
from rulewright.render.cards import Cards, read_deck

LINE_HEIGHT = 1.22


def check(job: Job) -> None:
    _decks(job)


def pdfs(job: Job) -> list[Artifact]:
    from rulewright.pdf.impose.cards import Printed, impose_cards

    output, decks = _output(job), _decks(job)
    if not decks:
        return []
    css = job.context.theme.stylesheet("cards")
    typesets = job.lay_out([task for deck in decks for task in _tasks(job, deck, css)])
    printed, start = [], 0
    for deck, fronts, back in zip(decks, typesets[::2], typesets[1::2], strict=True):
        _report_overflow(job, deck, fronts)
        if back.page_count > 1:
            hint = "shorten its `title`, or use a smaller `emblem`"
            job.report.error("this deck's back does not fit on a card", deck.deck.origin, hint)
        for card, pages in zip(deck.cards, fronts.facts["pages"], strict=True):
            faces = [Printed(deck.deck.size, start + p, start + fronts.page_count) for p in pages]
            printed += faces * card.copies
        start += fronts.page_count + back.page_count
    pdf = job.stitch(typesets, job.context.labels["cards"])
    paper = job.desk_paper(output.paper or job.handbook.paper.desk_sheet)
    try:
        sheets = impose_cards(pdf, printed, paper, None if output.backs == "none" else output.backs)
    except BookError as error:
        raise error.placed(output.origin) from error
    return [job.finish("cards", sheets)]


def _output(job: Job) -> CardsOutput:
    if output := job.book.manifest.outputs.cards:
        return output
    raise fault("this book has no cards", hint="list `decks` under `outputs.cards` in book.yaml")


def _decks(job: Job) -> list[Cards]:
    decks = []
    for deck in _output(job).decks:
        with job.report.collecting():
            decks.append(read_deck(deck, job.context, job.prose))
    return decks


def _tasks(job: Job, cards: Cards, css: str) -> tuple[Task, Task]:
    name = f"deck {cards.deck.table}"
    fronts = Fronts(
        job.part(name, cards.html("fronts"), css),
        job.part(name, cards.html("measuring"), css),
        job.context.theme.face("label").path,
        cards.room,
        cards.deck.smallest_type,
        cards.largest_type,
    )
    return fronts, job.part(f"{name}, back", cards.html("back"), css)


def _report_overflow(job: Job, cards: Cards, fronts: Typeset) -> None:
    size = cards.deck.smallest_type
    for index, excess in fronts.facts["excess"]:
        if cards.cards[index].may_run_on:
            continue
        entry, lines = cards.cards[index].entry, ceil(excess / (LINE_HEIGHT * size))
        job.report.error(
            f"the card `{entry.name.striptags()}` does not fit: at {size:g} pt it is"
            f" {counted(lines, 'line')} too long",
            entry.span,
            "shorten its text; or give the deck fewer `columns`, a larger `size`"
            " or a lower `smallest_type`",
        )
