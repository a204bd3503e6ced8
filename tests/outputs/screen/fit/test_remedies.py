"""What does not fit is refused with the true figure, and each hint works when it is followed."""

import re

import pytest

from tests.support import filler, page_texts, words_without_ink


def refusal(project):
    outcome = project.run("build", "--only", "pdf", "--jobs", "1")
    assert outcome.status == 1
    return outcome.err


def settings_in(error):
    return list(dict.fromkeys(re.findall(r"set `(\w+): (.*?)`", error)))


def paragraphs(count, sentences=4):
    return "\n\n".join([filler(sentences)] * count)


def write_screen(project, lengths, screen):
    sections = (f"## S{n}\n\n{filler(length)}" for n, length in enumerate(lengths))
    project.write("content/game/1.md", "# Rules\n\n" + "\n\n".join(sections))
    project.write("content/game/book.yaml", "title: Game\noutputs: {screen: {paper: 4x6}}")
    blocks = ", ".join(f"{{excerpt: '1.md#s{n}'}}" for n in range(len(lengths)))
    project.write("content/game/screen.yaml", screen.replace("BLOCKS", blocks))


def test_a_block_too_tall_by_itself_does_not_hide_how_full_its_panel_is(project):
    write_screen(project, [46, 30], "blocks: [BLOCKS]\npanels: 1")
    error = refusal(project)
    alone, whole = map(int, re.search(r"(\d+) pt .* tall by itself.* is (\d+) pt", error).groups())
    # The second excerpt has some 22 lines of 11 pt.
    assert alone < 60 and whole - alone > 200
    [(key, size)] = settings_in(error)
    write_screen(project, [46, 30], f"blocks: [BLOCKS]\npanels: 1\n{key}: {size}")
    project.build("--only", "pdf")


def test_no_type_size_is_offered_if_none_would_do(project):
    write_screen(project, [46, 40, 40], "panels: [{blocks: [BLOCKS]}]")
    assert settings_in(refusal(project)) == []


def test_dealt_blocks_are_offered_enough_panels_and_a_size_that_suits_every_panel(project):
    lengths = [25, 25, 30, 30]
    write_screen(project, lengths, "blocks: [BLOCKS]\npanels: 2")
    offered = dict(settings_in(refusal(project)))
    assert offered.keys() == {"panels", "smallest_type"}
    for key, value in offered.items():
        settings = "".join(f"\n{k}: {v}" for k, v in {"panels": 2, key: value}.items())
        write_screen(project, lengths, f"blocks: [BLOCKS]{settings}")
        project.build("--only", "pdf")


def test_columns_are_blamed_only_if_they_are_the_cause(project):
    write_screen(
        project, [8], "columns: 6\npanels: [{blocks: [{text: Incomprehensibly, span: 1}]}]"
    )
    assert "remove `columns` and each `span`" in refusal(project)
    write_screen(project, [60], "columns: 2\npanels: [{blocks: [BLOCKS]}]")
    assert "remove `columns`" not in refusal(project)


@pytest.mark.parametrize("paper", ["4x6", "letter landscape"])
def test_stat_blocks_of_seven_columns_fit_a_screen(project, paper):
    rows = ", ".join(f"[Beast{n}, 12, 1, 14, 10, 8, 7]" for n in range(5))
    columns = "[Name, HP, Armour, STR, DEX, WIL, Morale]"
    project.write("tables/game/t.yaml", f"tables: {{foes: {{columns: {columns}, rows: [{rows}]}}}}")
    project.write("content/game/book.yaml", f"title: G\noutputs: {{screen: {{paper: {paper}}}}}")
    project.write(
        "content/game/screen.yaml", "panels: [{blocks: [{entries: foes, style: stat-block}]}]"
    )
    project.build("--only", "pdf")
    pdf = project.root / "build/game/screen.pdf"
    assert page_texts(pdf)[0].count("HP Armour STR DEX WIL Morale") == 5
    assert words_without_ink(pdf) == []


def write_card(project, sentences, setting=""):
    table = f"{{columns: [Name, Effect], rows: [[Glow, {filler(sentences)}]]}}"
    project.write("tables/game/t.yaml", f"tables: {{spells: {table}}}")
    deck = f"{{table: spells, {setting}}}"
    project.write("content/game/book.yaml", f"title: G\noutputs: {{cards: {{decks: [{deck}]}}}}")


@pytest.mark.parametrize("sentences", [26, 32])
def test_a_card_is_offered_a_size_at_which_it_fits(project, sentences):
    write_card(project, sentences)
    [(key, size)] = settings_in(refusal(project))
    write_card(project, sentences, f"{key}: {size}")
    project.build("--only", "pdf")


def test_a_card_that_no_size_would_save_is_offered_none(project):
    write_card(project, 90)
    assert settings_in(refusal(project)) == []


def write_zine(project, sentences, **settings):
    sections = (f"## Part {n}\n\n{paragraphs(1, sentences)}" for n in range(8))
    project.write("content/game/1.md", "# Rules\n\n" + "\n\n".join(sections))
    zine = ", ".join(f"{k}: {v}" for k, v in {"paper": "a6", "pages": 4, **settings}.items())
    project.write("content/game/book.yaml", f"title: G\noutputs: {{zine: {{{zine}}}}}")


def test_every_remedy_for_a_long_zine_works(project):
    write_zine(project, 14)
    error = refusal(project)
    offered = settings_in(error)
    assert [key for key, _ in offered] == ["pages", "smallest_type"]
    for key, value in offered:
        write_zine(project, 14, **{key: value})
        project.build("--only", "pdf")
    write_zine(project, int(14 * (1 - int(re.search(r"cut about (\d+)%", error)[1]) / 100)))
    project.build("--only", "pdf")
