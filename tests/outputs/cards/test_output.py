import re

import pikepdf
import pypdfium2
import pytest

from rulewright.outputs.cards.deck import BATCH
from rulewright.outputs.cards.fitting import CardFrontsTask
from tests.support import assert_pdf_ua, find, page_texts, picture

SENTENCE = "The target must save or stand still until you look away. "


def write(project, decks, spells=4, sentences=2, settings=""):
    rows = "".join(
        f"      - [Spell{n}x, {n % 3 + 1}, Charm, 30 ft, {n}, {SENTENCE * sentences}End{n}x.]\n"
        for n in range(spells)
    )
    columns = "[Spell, Level, School, Range, Count, Effect]"
    table = f"tables:\n  spells:\n    title: Spellbook\n    columns: {columns}\n    rows:\n{rows}"
    project.write("tables/game/spells.yaml", table)
    project.write(
        "content/game/book.yaml",
        f"title: Delve\noutputs:\n  cards: {{decks: [{decks}], {settings}}}",
    )
    return project.root / "build/game/cards.pdf"


def centres(pdf, page, word):
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[page].get_textpage()
        search, found = text.search(word, match_case=True), []
        while hit := search.get_next():
            first, last = text.get_charbox(hit[0]), text.get_charbox(hit[0] + hit[1] - 1)
            found.append(((first[0] + last[2]) / 2, first[1]))
        return found


def test_each_row_is_a_card_nine_to_a_sheet_with_backs_between(project):
    pdf = write(project, "{table: spells, corner: Level, subtitle: School}", spells=10)
    project.build()
    first, backs, second, last_back = page_texts(pdf)
    assert re.findall(r"Spell(\d+)x", first) == list("012345678")
    assert re.findall(r"End(\d+)x", first + second) == list("0123456789")
    assert "Range 30 ft" in first and "Level" not in first
    assert (backs.count("Spellbook"), last_back.count("Spellbook")) == (9, 1)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_back_lies_behind_its_front(project, paper):
    pdf = write(project, "{table: spells}", spells=1, settings=f"paper: {paper}")
    project.build()
    with pypdfium2.PdfDocument(pdf) as document:
        width = document[0].get_width()
    # The deck's title is centred on both sides of a card.
    ((front, _),), ((back, _),) = centres(pdf, 0, "Spellbook"), centres(pdf, 1, "Spellbook")
    assert front < width / 3
    assert front == pytest.approx(width - back, abs=1)


def test_copies_and_decks_of_two_sizes(project):
    decks = (
        "{table: spells, copies: Count}, {table: spells, size: tarot, rows: Spell0x, title: Big}"
    )
    pdf = write(project, decks, settings="backs: none")
    project.build()
    poker, tarot = page_texts(pdf)
    assert re.findall(r"Spell(\d+)x", poker) == list("122333")
    assert "Count" not in poker
    assert "Spell0x" in tarot and "Big" in tarot


def test_every_copy_of_a_card_is_tagged(project):
    emblem = """emblem: '{{ die(20, sides=20, size="huge") }}'"""
    art = "{table: spells, size: tarot, picture: Art, colour: gold, icons: {dice: a.png}}"
    pdf = write(project, f"{{table: spells, copies: 2, {emblem}}}, {art}")
    project.write("content/game/a.png", picture(900, 600))
    effect = "See [the map](https://example.com) and roll {{ 1 + 1 }} dice."
    rows = f'[[Glow, "{effect}", a.png], [Latch, No, ""]]'
    table = f"tables: {{spells: {{columns: [Spell, Effect, Art], rows: {rows}}}}}"
    project.write("tables/game/spells.yaml", table)
    project.build()
    with pikepdf.open(pdf) as opened:
        cards = opened.Root.StructTreeRoot.K.K
        assert [str(card.K[0].K[0].S) for card in cards] == ["/H1"] * 6
    assert_pdf_ua(pdf)


def test_an_edit_fits_only_its_batch_again_and_decks_keep_their_backs(project, monkeypatch):
    decks = "{table: spells}, {table: spells, rows: Spell0x, title: Extra}"
    pdf = write(project, decks, spells=BATCH + 1, sentences=0)
    project.build()
    fitted, run = [], CardFrontsTask.run
    monkeypatch.setattr(CardFrontsTask, "run", lambda task: fitted.append(task) or run(task))
    table = project.root / "tables/game/spells.yaml"
    table.write_text(table.read_text().replace(f"End{BATCH}x", "Changed"))
    project.build()
    *_, fronts, backs = page_texts(pdf)
    assert len(fitted) == 1
    assert re.search("Changed.*Spell0x", fronts)
    assert sorted(backs.split()) == ["Extra", "Spellbook"]


def test_long_text_shrinks_then_is_refused_and_runs_on_in_a_draft(project):
    pdf = write(project, "{table: spells}", spells=1, sentences=16, settings="backs: none")
    project.build()
    assert page_texts(pdf)[0].count("look away") == 16

    write(project, "{table: spells}", spells=1, sentences=35, settings="backs: none")
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 1
    assert re.search(
        r"spells.yaml:6:\d+: error: the card `Spell0x` .* \d+ lines too long", outcome.err
    )
    project.run("build", "--jobs", "1", "--draft")
    (text,) = page_texts(pdf)
    assert text.count("away.") == 35 and "End0x" in text


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ("{table: spels}", "did you mean `spells`?"),
        ("{table: spells, corner: Levle}", "no column `Levle`"),
        ("{table: spells, corner: Effect}", "too long for a card's corner"),
        ("{table: spells, copies: School}", "`Charm` is not a number of copies"),
        ("{table: spells, copies: 99999}", "from 1 to 2,000 cards"),
        ("{table: spells, size: pokr}", "`poker`"),
        ("{table: spells, size: a3}", "does not fit on the sheet"),
        ("{table: spells, back: none.png}", "none.png"),
    ],
)
def test_a_wrong_deck_is_refused(project, deck, message):
    write(project, deck, spells=1)
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 1 and message in outcome.err


def test_a_card_explains_the_symbols_that_it_uses(project):
    pdf = write(project, "{table: spells}", settings="backs: none")
    table = """
        tables:
          spells:
            symbols: {†: Needs a free hand}
            columns: [Spell, Range]
            rows: [[Glow, Touch†], [Latch, Sight]]
    """
    project.write("tables/game/spells.yaml", table)
    project.build()
    assert re.search("Glow.*Needs a free hand.*Latch(?!.*Needs)", page_texts(pdf)[0])


def test_a_card_carries_the_notes_whose_marks_it_bears(project):
    pdf = write(project, "{table: spells}", settings="backs: none")
    table = """
        tables:
          spells:
            notes: ["* Doubled at night", "*All* are rare"]
            columns: [Spell, Range]
            rows: [[Glow, 30 ft*], [Latch, Sight]]
    """
    project.write("tables/game/spells.yaml", table)
    project.build()
    text = page_texts(pdf)[0]
    assert re.search("Glow.*Doubled at night.*Latch(?!.*Doubled).*All are rare", text)
    assert text.count("rare") == 1

    project.write("tables/game/spells.yaml", table.replace("Range]", "Range*]"))
    project.build()
    assert page_texts(pdf)[0].count("Doubled at night") == 2


def test_general_notes_run_on_over_cards_unless_left_out(project):
    pdf = write(project, "{table: spells}, {table: spells, notes: false}", settings="backs: none")
    notes = f'["† Unofficial", {SENTENCE * 35}]'
    table = f"{{title: Spells†, notes: {notes}, columns: [Spell, Range], rows: [[Glow, Touch]]}}"
    project.write("tables/game/spells.yaml", f"tables: {{spells: {table}}}")
    project.build()
    (text,) = page_texts(pdf)
    assert (text.count("Glow"), text.count("† Unofficial"), text.count("away.")) == (2, 1, 35)


def test_a_price_fits_the_corner(project):
    pdf = write(project, "{table: spells, corner: Cost}")
    table = 'tables: {spells: {columns: [Item, Cost], rows: [[Diving bell, "12,000 sp"]]}}'
    project.write("tables/game/spells.yaml", table)
    project.build()
    assert find(pdf, "Diving").right < find(pdf, "12,000 sp").left
