import pypdfium2
import pytest


@pytest.mark.parametrize(("handbook", "desk"), [("a5", (595, 842)), ("6x9", (612, 792))])
def test_screens_sheets_and_cards_take_the_desk_paper_of_the_handbook(project, handbook, desk):
    book = f"""
        title: Delve
        outputs:
          handbook: {{paper: {handbook}}}
          screen: {{}}
          sheet: {{}}
          cards: {{decks: [{{table: gear}}]}}
    """
    project.write("content/game/book.yaml", book)
    project.write("content/game/screen.yaml", "blocks: [{table: gear}]")
    project.write("content/game/sheet.yaml", "sections: [{table: gear}]")
    project.write("tables/game/gear.yaml", "tables: {gear: {columns: [A, B], rows: [[Axe, 2]]}}")
    project.build("--only", "screen,sheet,cards,pdf")
    for stem, size in ("screen", desk[::-1]), ("sheet", desk), ("cards", desk):
        with pypdfium2.PdfDocument(project.root / f"build/game/{stem}.pdf") as pdf:
            assert tuple(map(round, pdf[0].get_size())) == size
