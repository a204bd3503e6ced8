import pikepdf
import pytest

from tests.outputs.sheet.form.sheets import widgets, write_game
from tests.support import page_texts


def lines(count, more=""):
    field = f"l{count}: {{kind: lines, count: {count}}}"
    return f"  - {{title: Part {count}, {more} fields: {{{field}}}}}\n"


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_columns_end_level_at_the_foot_of_the_page(project, paper):
    out = write_game(
        project,
        """
        sections:
          - width: 1/2
            sections:
              - {title: Scores, fields: {might: box, wits: box}}
              - {title: Gear, fields: {gear: lines}}
          - width: 1/2
            sections:
              - {title: Spells, fields: {spells: {kind: lines, count: 7}}}
              - {title: Friends, fields: {friends: lines}}
        """,
    )
    project.build("--paper", paper, "--only", "pdf")
    with pikepdf.open(out / "sheet.pdf") as pdf:
        assert len(pdf.pages) == 1
        for name in ("gear", "friends"):
            feet = [float(w.Rect[1]) for n, w in widgets(pdf).items() if n.startswith(name)]
            assert min(feet) == pytest.approx(36, abs=0.5)
            assert 17 < feet[0] - feet[1] < 21


def test_lines_and_ticks_stand_level_with_the_boxes_beside_them(project):
    out = write_game(
        project,
        """
        sections:
          - columns: 3
            fields: {ac: {kind: box, size: large}, armour: line, shield: tick}
          - width: 1/3
            fields:
              skills: {kind: rows, each: [Climb], fields: {known: tick, odds: line}}
        """,
    )
    project.build("--only", "pdf")
    with pikepdf.open(out / "sheet.pdf") as pdf:
        ac, armour, shield, *_ = (pikepdf.Rectangle(w.Rect) for w in widgets(pdf).values())
    assert armour.lly == pytest.approx(ac.lly, abs=0.1)
    assert shield.lly + shield.ury == pytest.approx(ac.lly + ac.ury, abs=0.5)


def test_sections_run_on_to_more_pages(project):
    out = write_game(project, "sections:\n" + lines(30) + lines(31) + lines(2, "new_page: true,"))
    project.build("--only", "pdf")
    assert page_texts(out / "sheet.pdf") == [f"Lanterns Part {n}" for n in (30, 31, 2)]
    with pikepdf.open(out / "sheet.pdf") as pdf:
        assert [len(page.Annots) for page in pdf.pages] == [30, 31, 2]


def test_the_type_shrinks_a_little_to_save_a_page_of_notes(project):
    notes = "  - {title: Notes, fields: {notes: notes}}"
    out = write_game(project, "sections:\n" + lines(19) + lines(20) + notes)
    project.build("--only", "pdf")
    assert page_texts(out / "sheet.pdf") == ["Lanterns Part 19 Part 20 Notes"]


def test_a_count_follows_an_option(project):
    out = write_game(
        project, 'sections: [{fields: {hp: {kind: track, count: "{{ hearts + 1 }}"}}}]'
    )
    project.write("tables/game/hearts.yaml", "options: {hearts: 6}")
    for hearts in 6, 2:
        project.build("--only", "web", "--set", f"hearts={hearts}")
        page = (out / "web/sheet.html").read_text()
        assert f'"hp {hearts + 1}"' in page and f'"hp {hearts + 2}"' not in page


def test_the_type_shrinks_a_little_to_keep_to_the_pages(project):
    out = write_game(project, "pages: 1\nsections:\n" + lines(21) + lines(22))
    project.build("--only", "pdf")
    assert len(page_texts(out / "sheet.pdf")) == 1


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("pages: 1\nsections:\n" + lines(30) + lines(31), "4:5: error: the sheet takes 2 pages"),
        ("sections:\n" + lines(80), "2:5: error: the section `Part 80` is "),
        (
            "sections:\n- columns: 12\n  fields: {a: {choices: [Incomprehensibilities]}}",
            "3:12: error: `a` is too narrow for `Incomprehensibilities`",
        ),
        ("sections:\n- fields: {a: {kind: box, count: 3}}", "a `box` field has no `count`"),
        (
            "sections:\n- columns: 12\n  fields: {incomprehensibilities: box}",
            "3:1: error: “Incomprehensibilities” runs",
        ),
        ("sections:\n- fields: {a: bx}", "did you mean `box`?"),
        ("sections:\n- fields: {a: {kind: number}}", "write `box`, with a `range`"),
        ("sections:\n- fields: {a: {table: attack_dice}}", "write `- table: ID`"),
        ("sections:\n- {fields: {a: box}, table: attack_dice}", "has `table` and `fields`"),
        ("sections:\n- {width: 2, fields: {a: box}}", "`2` is not a width"),
    ],
)
def test_what_cannot_be_set_is_an_error(project, sheet, words):
    out = write_game(project, sheet)
    outcome = project.run("build", "--jobs", "1", "--only", "pdf")
    assert outcome.status == 1
    assert words in outcome.err
    assert not (out / "sheet.pdf").exists()


def test_a_table_takes_the_options_that_it_would_on_a_screen(project):
    table = "{table: attack_dice, title: Blows, columns: mage, transpose: true, note: By level}"
    out = write_game(project, f"sections: [{table}]")
    project.build("--only", "pdf")
    assert page_texts(out / "sheet.pdf") == ["Lanterns Blows Level 1-3 4-6 Mage 0 +1 By level"]


def test_boxes_widen_towards_the_names_of_their_rows(project):
    rows = "{kind: rows, each: [Dive], fields: {rank: box, bonus: box, total: box}}"
    out = write_game(project, f"sections: [{{fields: {{skills: {rows}}}}}]")
    project.build("--only", "pdf")
    with pikepdf.open(out / "sheet.pdf") as pdf:
        assert float(widgets(pdf)["dive_rank"].Rect[0]) < 612 / 2


def test_a_draft_marks_a_field_that_could_not_be_made(project):
    out = write_game(project, "sections:\n- fields: {name: line, class: {choices: callings}}")
    project.run("build", "--draft", "--jobs", "1", "--only", "pdf")
    assert "there is no table `callings`" in page_texts(out / "sheet.pdf")[0]


def test_titles_and_notes_take_figures_and_large_dice(project):
    out = write_game(
        project,
        """
        note: '{{ die(6, size="large", label="two") }} {{ 1 + 2 }}'
        sections:
          - title: Up to {{ attack_dice[6].fighter | bonus }}
            note: '{{ die(1) }} fails {{ chance("d4 == 1") }}'
            width: 1/2
            fields:
              arms:
                kind: rows
                fields: {weapon: line, damage: line, magic: box, melee: box, missile: box, to: box}
        """,
    )
    project.build("--only", "pdf")
    (text,) = page_texts(out / "sheet.pdf")
    assert "two 3 up to +2 fails 25% weapon damage magic melee missile to" in text.casefold()
