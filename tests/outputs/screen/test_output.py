import ctypes
import io
import re
from statistics import median

import pypdfium2
import pytest
from PIL import Image

from rulewright.outputs.screen.fit.tasks import LevellingTask, PlanningTask
from tests.outputs.screen.panel_stats import read_panels
from tests.support import filler, page_texts

TABLES = """
    tables:
      weather:
        title: Weather
        roll: d6
        columns: [d6, Weather]
        rows: [[1-2, Rain], [3-5, Sun], [6, Storm]]
        notes: [Roll at dawn.]
      traps:
        title: Traps
        columns: [Trap, Sign, Effect]
        rows:
          - [Pit, Loose flagstones, The first in line falls ten feet and drops whatever they hold.]
          - [Darts, Holes in the wall, Each walker is shot at once by a hidden archer's skill.]
          - [Gas, A dead rat, Save or sleep for one turn. A wet cloth gives a second try.]
    derived:
      hit_odds:
        title: Chance to hit
        rows: {bonus: 0..9}
        columns: {ac: 10..20}
        cell: chance(d20 + bonus >= ac)
        format: percent
"""
COMBAT = """
    # Combat

    ## Sneak attack

    Strike a foe who has not seen you, and roll your damage twice.

    {% if gm %}The innkeeper is the assassin.{% endif %}
"""
MIXED = """
    panels:
      - title: Combat
        blocks:
          - {table: hit_odds, shade: true}
          - title: Rounds
            text: |
              Each side rolls a die, and the higher acts first.

              - Move, then attack or cast.
              - A natural 20 doubles `damage`.
              - Flee, and each foe strikes once.
              - Morale breaks at half strength.
          - table: weather
          - {chart: 2d6, title: Reactions}
          - table: traps
          - excerpt: combat.md#sneak-attack
"""


@pytest.fixture
def game(project):
    project.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {}}")
    project.write("content/game/combat.md", COMBAT)
    project.write("tables/game/rules.yaml", TABLES)
    return project


def build(game, screen, *words):
    game.write("content/game/screen.yaml", screen)
    game.build(*words)
    return game.root / "build/game/screen.pdf"


def refusal(game, screen, *words):
    game.write("content/game/screen.yaml", screen)
    outcome = game.run("build", "--jobs", "1", *words)
    assert outcome.status == 1
    return outcome.err


def add_table(game, name, rows, columns=2):
    headings = ", ".join(f"Head{column}" for column in range(columns))
    lines = [
        "[" + ", ".join(f"{name}r{row}c{column}x" for column in range(columns)) + "]"
        for row in range(rows)
    ]
    table = f"{{columns: [{headings}], rows: [{', '.join(lines)}]}}"
    game.write(f"tables/game/{name}.yaml", f"tables:\n  {name}: {table}")
    return [f"{name}r{row}c{column}x" for row in range(rows) for column in range(columns)]


def glyphs(pdf):
    """Each printed character's size and its distance from the nearest edge, as PDFium sees them."""
    found = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text, (width, height) = page.get_textpage(), page.get_size()
            for index in range(text.count_chars()):
                if chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)).strip():
                    matrix = pypdfium2.raw.FS_MATRIX()
                    pypdfium2.raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
                    scale = abs(complex(matrix.a, matrix.b))
                    left, bottom, right, top = text.get_charbox(index)
                    size = scale * pypdfium2.raw.FPDFText_GetFontSize(text, index)
                    found.append((size, min(left, bottom, width - right, height - top)))
    return found


def page_size(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return tuple(round(side) for side in document[0].get_size())


def picture(width, height):
    data = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(data, "PNG")
    return data.getvalue()


def test_the_plainest_screen_holds_a_table_a_text_and_an_excerpt(game):
    screen = """
        panels:
          - title: Combat
            blocks:
              - table: hit_odds
              - text: Meet the **Difficulty**.
              - excerpt: combat.md#sneak-attack
    """
    pdf = build(game, screen)
    (text,) = page_texts(pdf)
    assert re.search("Combat.*Chance to hit.*55%.*Meet the Difficulty.*Sneak attack.*twice", text)
    assert page_size(pdf) == (842, 595)
    assert read_panels(pdf)[0].fullness >= 0.9
    web = (game.root / "build/game/web/screen.html").read_text()
    assert "<strong>Difficulty</strong>" in web and "55%" in web and "damage twice" in web


@pytest.mark.parametrize(
    ("paper", "size"),
    [("letter landscape", (792, 612)), ("a4 landscape", (842, 595)), ("a4", (595, 842))],
)
def test_a_mixed_panel_is_full_level_legible_and_inside_its_margins(game, paper, size):
    game.write("content/game/book.yaml", f"title: Delve\noutputs: {{screen: {{paper: {paper}}}}}")
    pdf = build(game, MIXED)
    (stats,) = read_panels(pdf)
    sizes, margins = zip(*glyphs(pdf), strict=True)
    assert page_size(pdf) == size
    assert stats.fullness >= 0.95 and stats.unevenness <= 2
    assert stats.type_size > 9
    assert min(sizes) >= 8.99
    assert median(sizes) == pytest.approx(stats.type_size, abs=0.02)
    assert min(margins) >= 18


def test_the_floor_holds_for_notes_code_and_chart_labels(game):
    pdf = build(game, "largest_type: 9pt\n" + re.sub(r"(?m)^    ", "", MIXED))
    assert min(size for size, _ in glyphs(pdf)) >= 8.99


def test_small_text_from_a_style_raises_the_body(game):
    game.write("content/game/book.yaml", "title: Delve\ncss: own.css\noutputs: {screen: {}}")
    game.write("content/game/own.css", "td { font-size: 0.75em !important }")
    pdf = build(game, "largest_type: 9pt\nblocks: [{table: weather}]")
    assert min(size for size, _ in glyphs(pdf)) == pytest.approx(9, abs=0.02)


def test_a_table_of_any_length_is_whole_or_refused_and_never_clipped(game):
    """Every length is a panel of one draft, which prints even those that are refused."""
    game.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {paper: 4x6}}")
    cells = add_table(game, "t", 60, columns=1)
    panel = "  - {{title: P{0}P, blocks: [{{table: t, rows: [{1}]{2}}}]}}\n"
    panels = [
        panel.format(rows, ", ".join(cells[:rows]), ", fold: 1" if rows % 2 else "")
        for rows in range(1, 61)
    ]
    game.write("content/game/screen.yaml", "panels:\n" + "".join(panels))
    outcome = game.run("build", "--jobs", "1", "--draft", "--only", "pdf")
    refused = [int(rows) for rows in re.findall(r"panel `P(\d+)P`: .* too tall", outcome.err)]
    # Only tables that may not fold are refused, from the first that is too long.
    assert 27 <= refused[0] <= 33 and refused == list(range(refused[0], 61, 2))
    assert outcome.err.count("error:") == len(refused)
    pdf = game.root / "build/game/screen.pdf"
    printed = re.split(r"P\d+P", " ".join(page_texts(pdf)))[1:]
    assert [sorted(re.findall(r"tr\d+c0x", text)) for text in printed] == [
        sorted(cells[:rows]) for rows in range(1, 61)
    ]
    assert min(margin for _, margin in glyphs(pdf)) >= 18
    assert min(stats.smallest_type for stats in read_panels(pdf)) >= 9


def test_an_overfull_panel_names_the_block_the_excess_and_a_remedy_that_works(game):
    cells = [cell for name in "abc" for cell in add_table(game, name, 11, columns=4)]
    game.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {paper: 4x6}}")
    screen = "panels:\n- title: Loot\n  blocks:\n  - table: a\n  - table: b\n  - table: c\n"
    error = refusal(game, screen)
    assert re.search(r"screen.yaml:6:5: error: the table `c` does not fit the panel `Loot`", error)
    assert re.search(r"at 9 pt it is \d+ pt \(\d+ mm\) too full", error)
    assert not (game.root / "build/game/screen.pdf").exists()

    game.run("build", "--jobs", "1", "--draft")
    spilled = page_texts(game.root / "build/game/screen.pdf")
    assert len(spilled) == 2 and set(cells) <= set(" ".join(spilled).split())

    remedy = re.search(r"set `(smallest_type: .*?)`", error)[1]
    assert len(page_texts(build(game, f"{remedy}\n{screen}"))) == 1


def test_a_table_wider_than_the_panel_is_refused_and_split_in_a_draft(game):
    cells = add_table(game, "w", 2, columns=30)
    assert re.search(r"the table `w` .* too wide", refusal(game, "blocks: [{table: w}]"))
    game.run("build", "--jobs", "1", "--draft")
    assert set(cells) <= set(" ".join(page_texts(game.root / "build/game/screen.pdf")).split())


def test_blocks_are_dealt_out_in_order(game):
    for name in "abcdef":
        add_table(game, name, 5)
    blocks = ", ".join(f"{{table: {name}}}" for name in "abcdef")
    texts = page_texts(build(game, f"panels: 3\nblocks: [{blocks}]"))
    assert ["".join(re.findall(r"(\w)r0c0x", text)) for text in texts] == ["ab", "cd", "ef"]


def test_a_long_text_runs_in_columns_and_its_list_keeps_counting(game):
    steps = "".join(f"      {n}. Step{n} is short.\n" for n in range(1, 61))
    (text,) = page_texts(build(game, f"blocks:\n  - text: |\n{steps}"))
    assert re.findall(r"Step(\d+)", text) == [str(n) for n in range(1, 61)]
    assert sorted(map(int, re.findall(r"(\d+)\. ", text + " "))) == list(range(1, 61))


def test_rules_code_pictures_and_tables_side_by_side_fit_in_a_text(game):
    game.write("content/game/art.png", picture(1200, 2000))
    screen = """
        blocks:
          - text: |
              A mark ![sign](art.png) in a line, and a {{ die(17, sides=20) }}.

              ---

              ::: side-by-side
              {{ table("weather") }}
              {{ table("traps") }}
              :::

              ```
              a line of code that goes on for long enough to wrap in any column of this panel
              ```
    """
    pdf = build(game, "largest_type: 9\n" + re.sub(r"(?m)^ {8}", "", screen))
    assert "of this panel" in page_texts(pdf)[0]
    assert min(size for size, _ in glyphs(pdf)) >= 8.99


def test_pictures_beside_other_blocks_keep_to_their_columns(game):
    game.write("content/game/art.png", picture(1200, 2400))
    blocks = "[{table: traps}, {picture: art.png, title: Map}, {picture: art.png}, {chart: 3d6}]"
    pdf = build(game, f"columns: 3\nblocks: {blocks}", "--strict")
    assert len(page_texts(pdf)) == 1
    assert read_panels(pdf)[0].fullness >= 0.9


def test_a_chart_beside_a_table_in_a_text_is_given_the_width_for_its_labels(game):
    text = "::: side-by-side\\n{{ chart('2d6') }}\\n{{ table('traps') }}\\n:::"
    pdf = build(game, f'blocks: [{{text: "{text}"}}]')
    assert min(size for size, _ in glyphs(pdf)) >= 8.99


def test_a_panel_that_only_just_fits_is_not_refused(game):
    """The excess that an error states is real: that much more paper is enough."""
    blocks = ", ".join(f"{{text: {filler(7 + n % 5)}}}" for n in range(12))

    def run(height):
        paper = f"{{paper: 400x{height}pt}}"
        game.write("content/game/book.yaml", f"title: Delve\noutputs: {{screen: {paper}}}")
        game.write("content/game/screen.yaml", f"panels: [{{blocks: [{blocks}]}}]")
        return game.run("build", "--jobs", "1", "--only", "pdf")

    excess = int(re.search(r"is (\d+) pt .* too full", run(420).err)[1])
    assert run(420 + excess).status == 0
    assert run(420 + excess - 2).status == 1


def test_the_players_side_comes_last_and_keeps_no_secrets(game):
    game.write(
        "content/game/book.yaml", "title: Delve\noutputs: {screen: {}}\nvariants: {gm: {gm: true}}"
    )
    game.write("content/game/art.png", picture(300, 100))
    screen = """
        reference: true
        panels:
          - {title: Front, side: players, blocks: [{excerpt: combat.md#sneak-attack}]}
          - {side: players, art: art.png, alt: Sea}
          - {title: Back, blocks: [{excerpt: combat.md#sneak-attack}, {picture: art.png}]}
    """
    assert "assassin" not in " ".join(page_texts(build(game, screen)))
    back, front, art = page_texts(game.root / "build/game-gm/screen.pdf")
    assert back.startswith("Back") and "assassin" in back
    assert front.startswith("Front") and "assassin" not in front
    assert art == ""
    assert "assassin" not in page_texts(game.root / "build/game-gm/reference.pdf")[0]


def test_art_and_title_bands_bleed_in_the_press_edition(game):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2">{}</svg>'
    game.write("content/game/art.svg", svg.format('<rect width="3" height="2" fill="teal"/>'))
    game.write("content/game/screen.yaml", "panels: [{art: art.svg}, {blocks: [{table: traps}]}]")
    outcome = game.run("build", "--jobs", "1", "--edition", "press", "--only", "pdf")
    assert outcome.status == 0, outcome.err
    with pypdfium2.PdfDocument(game.root / "build/game/screen-press.pdf") as document:
        art, band = (page.render(scale=0.5).to_pil().getpixel((1, 1)) for page in document)
    assert art[:3] == (0, 128, 128) and band[0] > 2 * band[1]


def test_on_the_web_a_wide_table_spans_the_columns(game, browser):
    add_table(game, "w", 2, columns=14)
    blocks = "[{table: w}, {table: weather}, {table: traps}]"
    build(game, f"blocks: {blocks}", "--only", "web")
    page = browser.new_page(viewport={"width": 1400, "height": 900})
    page.goto((game.root / "build/game/web/screen.html").as_uri())
    wide, *narrow = (block.bounding_box()["width"] for block in page.locator(".block").all())
    page.close()
    assert wide > 1200 and max(narrow) < 700


def test_the_reference_is_one_upright_page_of_the_marked_blocks(game):
    screen = """
        panels:
          - blocks: [{table: hit_odds, reference: true}, {table: traps}]
          - blocks: [{group: [{table: weather, reference: true}, {text: Unmarked words.}]}]
    """
    pdf = build(game, screen, "--paper", "a4")
    reference = pdf.with_name("reference.pdf")
    (text,) = page_texts(reference)
    assert (page_size(pdf), page_size(reference)) == ((842, 595), (595, 842))
    assert "Chance to hit" in text and "Storm" in text
    assert "Darts" not in text and "Unmarked" not in text


def test_a_small_paper_for_the_handbook_does_not_stand_the_screen_upright(game):
    game.write("content/game/book.yaml", "title: Delve\noutputs: {handbook: {}, screen: {}}")
    pdf = build(game, "panels: [{blocks: [{table: weather}]}]", "--paper", "half-letter")
    assert page_size(pdf) == (792, 612)


def test_an_unchanged_panel_is_not_fitted_again(game, monkeypatch):
    screen = "panels:\n- {{title: One, blocks: [{{text: {}}}]}}\n"
    screen += "- {{title: Two, blocks: [{{table: traps}}]}}"
    build(game, screen.format("Before"))
    ran = []
    for task in PlanningTask, LevellingTask:
        monkeypatch.setattr(task, "run", lambda self, run=task.run: ran.append(self) or run(self))
    pdf = build(game, "# A line that moves the rest.\n" + screen.format("After"))
    assert [task.part.name for task in ran] == ["panel One"] * 2
    assert "After" in page_texts(pdf)[0]


@pytest.mark.parametrize(
    ("screen", "message"),
    [
        ("blocks: [{tabel: weather}]", "did you mean `table`?"),
        ("blocks: [{table: wether}]", "did you mean `weather`?"),
        ("blocks: [{table: weather, text: Hello}]", "one block has `table` and `text`"),
        ("blocks: [{picture: none.png}]", "none.png"),
        ("blocks: [{excerpt: combat.md#sneek}]", "sneek"),
        ("blocks: [{group: [{group: [{text: a}]}]}]", "a group cannot hold a group"),
        ("columns: 2\nblocks: [{table: weather, span: 3}]", "spans 3 columns of a panel with 2"),
        ("panels: 3\nblocks: [{table: weather}]", "cannot fill 3 panels"),
        ("panels: [{title: Bare}]", "this panel is empty"),
        ("margin: 0.1in\nblocks: [{text: a}]", "under 0.25in"),
        ("margin: 5in\nblocks: [{text: a}]", "leave no room"),
        ("smallest_type: 12\nlargest_type: 10\nblocks: [{text: a}]", "is smaller than"),
        ("", "this screen has no blocks"),
    ],
)
def test_check_finds_a_wrong_screen(game, screen, message):
    game.write("content/game/screen.yaml", screen)
    outcome = game.run("check")
    assert outcome.status == 1
    assert "screen.yaml:" in outcome.err and message in outcome.err
