"""Pull quotes, steps, formulas, big numbers, key facts, drop caps and a book's own boxes."""

import re
import subprocess
from xml.etree.ElementTree import fromstring

import pikepdf
import pytest

from rulewright.theme.palette import contrast, make_palette
from tests.support import (
    build_handbook,
    filler,
    find,
    find_all,
    page_image,
    page_texts,
    readable,
    require_program,
    write_handbook,
)

ACCENT = (0x8A, 0x24, 0x21)
GM_COPY = "variants: {gm: {gm: true}}\n"


def web_page(project, chapter, manifest=""):
    write_handbook(project, chapter, manifest=manifest)
    project.build("--only", "web")
    return "".join(path.read_text() for path in (project.root / "build/game").rglob("*.html"))


def texts(html, name):
    """The words of each element of a class, if it holds none with the same tag."""
    found = re.findall(rf'<(\w+) class="(?:[^"]* )?{name}(?: [^"]*)?"[^>]*>(.*?)</\1>', html, re.S)
    return [
        " ".join("".join(fromstring(f"<a>{inner}</a>").itertext()).split()) for _, inner in found
    ]


def test_a_formula_is_parted_at_its_operators_however_its_lines_are_typed(project):
    html = web_page(
        project,
        "# A\n\n::: formula\nd20 *The roll* x (STR - 1)\n+ hit-dice *By level*\n"
        "- *load* `against` AC\n:::\n",
    )
    assert texts(html, "formula-name") == ["d20", "(STR − 1)", "hit-dice", "load", "AC"]
    assert texts(html, "formula-operator") == ["×", "+", "−", "against"]
    assert texts(html, "formula-gloss") == ["The roll", "By level"]


def test_a_pull_quote_finds_its_speaker_but_not_in_a_dialogue(project):
    html = web_page(
        project,
        "# A\n\n> [!pull-quote]\n> Salt — and more salt.\n> -- *Odile*\n\n"
        "::: pull-quote Marguerite\nWalk.\n:::\n\n> [!pull-quote]\n> — Who?\n> — Me.\n\n"
        "::: pull-quote Trust the camel. {.right width=40%}\n:::\n",
    )
    assert texts(html, "attribution") == ["Odile", "Marguerite"]
    quotes = ["Salt — and more salt.", "Walk.", "— Who? — Me.", "Trust the camel."]
    assert texts(html, "pull-quote-text") == quotes
    assert 'class="device pull-quote right is-beside" style="width: 40%"' in html


def test_steps_run_across_a_wide_block_and_split_between_steps_in_a_column(project):
    long = "\n".join(f"{n}. **Title{n}.** {filler(2)} End{n}." for n in range(3, 28))
    pdf = build_handbook(
        project,
        f"# A\n\n::: steps {{.wide}}\n1. Alpha\n2. Beta\n:::\n\n::: steps {{.wide}}\n{long}\n:::\n",
    )
    alpha, beta = find(pdf, "Alpha"), find(pdf, "Beta")
    assert alpha.right < beta.left and abs(alpha.top - beta.top) < 2
    pages = page_texts(pdf)
    assert len(pages) > 1
    for number in range(3, 28):
        assert any(f"{number} Title{number} The" in p and f"End{number}." in p for p in pages)


def test_big_numbers_stand_in_a_row_and_a_key_fact_stays_out_of_references(project):
    pdf = build_handbook(
        project,
        '# A {fact="Levels one to three"}\n\n## Round {fact="{{ value("3 * 5") }} seconds"}\n\n'
        '::: big-number {{ chance("2d6 >= 8") }}\nhit\n:::\n::: big-number 4d4\ncap\n:::\n\n'
        'See {{ ref("round") }} again.',
    )
    first, second = find(pdf, "42%"), find(pdf, "4d4")
    assert first.right < second.left and abs(first.bottom - second.bottom) < 3
    [page] = page_texts(pdf)
    assert "Levels one to three Round 15 seconds" in page and "See Round again" in page
    with pikepdf.open(pdf) as document, document.open_outline() as outline:
        assert [item.title for item in outline.root[0].children] == ["Round"]


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("::: steps\nWords.\n:::", "there are no steps"),
        ("::: big-number\nWords.\n:::", "there is no number"),
        ("::: formula\nRoll\n> 10\n:::", "would not print"),
        ("::: sidebar A {width=wide}\nWords.\n:::", "`wide` is not a width"),
        ('::: note A {fact="Lost"}\nWords.\n:::', "only a heading"),
        ('## Lair {fact="GM only"}', "does not hide"),
        ("## Lair {secret=yes}\n\nOne<br>two", "does not hide"),
    ],
)
def test_a_device_that_would_print_wrongly_is_refused(project, markdown, message):
    write_handbook(project, f"# A\n\n{markdown}\n")
    outcome = project.run("check")
    assert outcome.status == 1 and message in outcome.err


def test_typed_html_takes_no_setting_from_the_heading_above_it(project):
    typed = f'One<br><i aria-hidden="true" onclick="go()">two</i>\n\n{filler(30)}\n\nEnd'
    pdf = build_handbook(project, f'# A\n\n## Gear {{fact="Heavy" columns=2}}\n\n{typed}')
    assert find(pdf, "Heavy").left > find(pdf, "Gear").right
    assert find(pdf, "End").left > find(pdf, "One").right + 100
    project.build("--only", "web")
    assert "onclick" not in (project.root / "build/game/web/index.html").read_text()


def test_a_drop_cap_spans_its_lines_and_leaves_its_word_whole(project):
    pdf = build_handbook(
        project,
        f"# A\n\nOpening lines.\n{{: .lede}}\n\n{{{{ index('x') }}}} Nobody walks. {filler(5)}\n\n"
        f"“Quiet,” he says. {filler(5)}\n{{: .drop-cap}}\n\n"
        f"“[Travellers](https://example.org)” wait. {filler(2)}\n{{: .drop-cap}}\n\n"
        f"Brief.\n{{: .drop-cap}}\n\nd6 rats come. {filler(5)}\n{{: .drop-cap}}\n\nPlain words.",
        manifest="drop_caps: true",
    )
    page = page_texts(pdf)[0]
    for words in "Nobody walks", "“Quiet,” he", "“Travellers” wait", "Brief.", "d6 rats":
        assert words in page
    # The second line of each paragraph is beside its initial, if it has one.
    margin, openings = find(pdf, "Plain").left, [find(pdf, w) for w in ("walks", "says", "rats")]
    image = page_image(pdf, scale=2)
    for opening, has_initial in zip(openings, (True, True, False), strict=True):
        area = margin, opening.bottom + 5, margin + 45, opening.bottom + 15
        colours = {colour for _, colour in image.crop([2 * each for each in area]).getcolors(9999)}
        assert (ACCENT in colours) == has_initial


def test_an_own_kind_has_its_title_and_one_like_gm_is_hidden(project):
    boxes = (
        'boxes: {omen: {colour: "#ffee00"}, steps: {title: Dance, like: tip},'
        " gm-twist: {like: gm}, spoiler: {like: gm}}"
    )
    chapter = "# A\n\n> [!Omen]\n> Crows.\n\n::: steps\nTurn.\n:::\n\n> [!gm-twist]\n> Traitor.\n"
    write_handbook(project, chapter + "\n::: spoiler\nPoison.\n:::\n", manifest=GM_COPY + boxes)
    project.build("--only", "web")

    def everything(folder):
        files = (project.root / "build" / folder).rglob("*")
        return "".join(readable(path) for path in files if path.suffix in (".html", ".js"))

    players, gm = everything("game"), everything("game-gm")
    assert texts(players, "box-title") == ["Omen", "Dance"] and "box note kind-omen" in players
    assert all(secret in gm and secret not in players for secret in ("Traitor", "Poison"))


@pytest.mark.parametrize(
    ("boxes", "markdown", "message"),
    [
        ("{spoiler: {like: note}}", "", "sounds hidden"),
        ("{gm: {title: Aside}}", "", "sounds hidden"),
        ("{aside: {title: GM only}}", "", "sounds hidden"),
        ("{twist: {like: gm}}", "", "call it `gm-twist`"),
        ("{gm-twist: {like: gm}}", "[!gm-twist]\nTraitor.", "not hidden"),
        ("{gm-twist: {like: gm}}", "> [!gm-twist]\n\nTraitor.", "not hidden"),
        ("{gm-twist: {like: gm}}", "> [!gmtwist]\n> Traitor.", "not hidden"),
        ("{gm-twist: {like: gm}}", "> [!twist]\n> Traitor.", "not hidden"),
    ],
)
def test_an_own_kind_cannot_weaken_the_guards(project, boxes, markdown, message):
    write_handbook(project, f"# A\n\nText.\n\n{markdown}\n", manifest=f"boxes: {boxes}")
    outcome = project.run("check")
    assert outcome.status == 1 and message in outcome.err


@pytest.mark.parametrize("colour", ["#ffee00", "#ffffff", "#000000", "#553388", "#00ff00"])
@pytest.mark.parametrize(
    ("ink", "tint", "paper"), [("#1c1a19", "#f5eee1", "#ffffff"), ("#f0f0f0", "#303038", "#181820")]
)
def test_a_box_of_any_colour_can_be_read(colour, ink, tint, paper):
    own = make_palette(ink, "#8a2421", "#c4922e", tint, False, paper).recoloured(colour)
    assert contrast(own.ink, own.tint) >= 7
    assert min(contrast(own.accent, own.tint), contrast(own.on_solid, own.solid)) >= 4.5


def test_a_marked_cell_is_announced_and_a_style_colours_the_dice_in_print(project):
    project.write("content/game/own.css", ".box { --die-body: #00ff00; }")
    pdf = build_handbook(
        project,
        "# A\n\n| Beast | Casks |\n|---|---|\n| Ox | ==14== |\n| ==Big== mule | 2 |\n\n"
        '> [!note]\n> {{ die(1, size="huge") }}\n',
        manifest="css: own.css",
    )
    with pikepdf.open(pdf) as document:
        tags = (each for each in document.objects if isinstance(each, pikepdf.Dictionary))
        cells = [str(tag.Alt) for tag in tags if tag.get("/S") == "/TD" and "/Alt" in tag]
    assert cells == ["14 (marked)"]
    assert (0, 255, 0) in {colour for _, colour in page_image(pdf).getcolors(2**20)}


def test_right_to_left_devices_are_mirrored_but_a_latin_formula_is_not(project):
    pdf = build_handbook(
        project,
        "# א\n\n::: steps\n1. שלום Alpha\n:::\n\n::: formula total - AC\n:::\n\n"
        "::: formula יעד = STR - DEX\n:::\n",
        manifest="language: he",
    )
    assert max(each.left for each in find_all(pdf, "1")) > find(pdf, "Alpha").right
    assert find(pdf, "total").right < find(pdf, "AC").left
    assert find(pdf, "DEX").right < find(pdf, "STR").left


def test_poppler_reads_a_drop_cap_in_its_place(project):
    chapter = f"# A\n\nDragons sleep. {filler(5)}\n\nA lone tower. {filler(5)}\n{{: .drop-cap}}"
    pdf = build_handbook(project, chapter, manifest="theme: tome")
    words = subprocess.check_output([require_program("pdftotext"), pdf, "-"], text=True).split()
    assert f"Dragons sleep. {filler(5)} A lone tower. The road" in " ".join(words)


def test_dice_stay_as_typed_in_capitals(project):
    chapter = "# Roll d66\n\n## Take 1d6 damage\n\n> [!note] Drop 4d6kh3 or d%\n> Words."
    page = page_texts(build_handbook(project, chapter, manifest="theme: manual"))[0]
    assert all(text in page for text in ("ROLL d66", "TAKE 1d6 DAMAGE", "DROP 4d6kh3 OR d%"))


def test_a_wide_chart_widens_what_holds_it_or_draws_a_warning(project):
    chart = '{{ chart("3d6", wide=true) }}'
    chapter = f"# A\n\n::: keep\nFirst\n\n{chart}\n:::\n\n> [!note]\n> {chart}"
    pdf = build_handbook(project, chapter, settings="paper: letter, columns: 2")
    assert [last.left > 450 for last in find_all(pdf, "18")] == [True, True]
    project.write("content/game/1.md", "# A\n\n::: side-by-side\n" + f"{chart}\n\n" * 3 + ":::")
    assert "1.md:4:1: warning: this chart is shrunk" in project.run("build", "--only", "pdf").err


@pytest.mark.parametrize(
    ("above", "sentences", "has_one"),
    [("", 1, True), ("## B", 3, True), ("## B", 1, False), ("## B\n### C", 3, False)],
)
def test_which_first_paragraph_gets_a_drop_cap(desk, above, sentences, has_one):
    desk.manifest("drop_caps: true")
    assert ("has-initial" in desk.html(f"{above}\n\n{filler(sentences)}")) == has_one
