"""`cards.pdf`: decks of cards, on sheets to print and cut; and pictures of them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING

from rulewright.diagnostics import counted, errors_at, fault
from rulewright.outputs.artifact import Artifact
from rulewright.outputs.cards.deck import PrintedDeck, read_deck
from rulewright.outputs.cards.fitting import CardFrontsTask
from rulewright.outputs.job import Job
from rulewright.project.cards import CardsSettings
from rulewright.typeset.parts import Part, Task, Typeset

if TYPE_CHECKING:
    from rulewright.outputs.cards.impose import CardPages

LINE_HEIGHT = 1.22


def check(job: Job) -> None:
    _decks(job)


def pdfs(job: Job) -> list[Artifact]:
    from rulewright.outputs.cards.export import ExportedDeck, export_cards
    from rulewright.outputs.cards.impose import impose_cards
    from rulewright.pdf.impose.sheets import imposed_areas

    output, decks = _output(job), _decks(job)
    if not decks:
        return []
    css = job.context.theme.stylesheet("cards")
    tasks: list[Part | Task] = []
    for deck in decks:
        name = f"deck {deck.deck.table}, back"
        tasks += [job.part(name, own.html("back"), css) for own in deck.backs().values()]
        tasks += [_fronts(job, batch, css) for batch in deck.batches()]
    typesets = job.lay_out(tasks)
    results = zip(typesets, accumulate((t.page_count for t in typesets), initial=0), strict=False)
    printed = [ExportedDeck(deck.deck.table, _copies(job, deck, results)) for deck in decks]
    faces = job.stitch(typesets, job.context.labels["cards"])
    cards = [card for deck in printed for _, card in deck.cards]
    pdf, flip = faces.open(), None if output.backs == "none" else output.backs
    with errors_at(output.origin):
        sheets = impose_cards(pdf, cards, job.desk_paper(output.paper), flip)
    # The pictures are for screens, so the editions for printing have none.
    formats = output.export if job.edition.name == "digital" else ()
    pictures = export_cards(faces.data, printed, formats) if formats else ()
    sources = partial(imposed_areas, faces.sources, sheets.sides)
    return [job.finish("cards", sheets.pdf, sources=sources), *pictures]


def _copies(
    job: Job, deck: PrintedDeck, results: Iterator[tuple[Typeset, int]]
) -> list[tuple[str, CardPages]]:
    """Each card to print, with its name. Takes the deck's parts and first pages from `results`."""
    from rulewright.outputs.cards.impose import CardPages

    backs = {picture: next(results) for picture in deck.backs()}
    if any(back.page_count > 1 for back, _ in backs.values()):
        hint = "shorten its `title`, or use a smaller `emblem`"
        job.report.error("this deck's back does not fit on a card", deck.deck.origin, hint)
    printed = []
    for batch, (fronts, start) in zip(deck.batches(), results, strict=False):
        _report_overflow(job, batch, fronts)
        for card, pages in zip(batch.cards, fronts.facts["pages"], strict=True):
            name, back = card.entry.name.striptags(), backs[card.artwork.back][1]
            faces = [(name, CardPages(deck.deck.size, start + page, back)) for page in pages]
            printed += faces * card.copies
    return printed


def _output(job: Job) -> CardsSettings:
    if output := job.book.manifest.outputs.cards:
        return output
    raise fault("this book has no cards", hint="list `decks` under `outputs.cards` in book.yaml")


def _decks(job: Job) -> list[PrintedDeck]:
    def read() -> Iterator[PrintedDeck]:
        for position, deck in enumerate(_output(job).decks):
            with job.report.collecting():
                yield read_deck(deck, job.context, job.prose, position)

    return job.once("cards", lambda: list(read()))


def _fronts(job: Job, cards: PrintedDeck, css: str) -> CardFrontsTask:
    name = f"deck {cards.deck.table}"
    return CardFrontsTask(
        job.part(name, cards.html("fronts"), css),
        cards.room,
        cards.deck.smallest_type,
        cards.largest_type,
        tuple(card.artwork.picture for card in cards.cards),
    )


def _report_overflow(job: Job, cards: PrintedDeck, fronts: Typeset) -> None:
    size = cards.deck.smallest_type
    for index, excess, fits_at in fronts.facts["excess"]:
        if cards.cards[index].may_run_on:
            continue
        entry, lines = cards.cards[index].entry, ceil(excess / (LINE_HEIGHT * size))
        lower = f"; or set `smallest_type: {fits_at:g}pt`" if fits_at else ""
        job.report.error(
            f"the card `{entry.name.striptags()}` does not fit: at {size:g} pt it is"
            f" {counted(lines, 'line')} too long",
            entry.span,
            f"shorten its text; or give the deck fewer `columns` or a larger `size`{lower}",
        )
