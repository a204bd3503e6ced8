import re

import pytest

from rulewright.typeset.pool import layout_pool
from tests.diff.history import RULES, commit, diff, edit, git, tweak, write_game
from tests.support import page_texts, picture


def reprints(project, *words):
    [report] = diff(project, "--report", "--jobs", "1", *words)["reports"]
    return {each["file"]: (each["pages"], each["of"], each["titles"]) for each in report["reprint"]}


def test_the_report_names_what_to_reprint_and_leaves_the_book_alone(game):
    def outputs():
        files = (game.root / "build").rglob("*.*")
        return {p: p.read_bytes() for p in files if p.is_file() and ".rulewright" not in p.parts}

    write_game(game, "handbook: {cover: false, contents: 0}, screen: {}")
    game.write(
        "content/game/screen.yaml",
        """
        panels:
          - {title: Dice, blocks: [table: faces]}
          - {title: Combat, blocks: [table: odds]}
        """,
    )
    commit(game.root)
    assert game.run("build", "--jobs", "1").status == 0
    before = outputs()
    edit(game, RULES, "default: 10", "default: 11")
    assert reprints(game) == {
        "handbook.pdf": ([2], 2, ["Fighting"]),
        "screen.pdf": ([2], 2, ["Combat"]),
    }
    after = outputs()
    pdf, html = (game.root / f"build/game-changes.{suffix}" for suffix in ("pdf", "html"))
    printed, page = " ".join(page_texts(pdf)), after.pop(html).decode()
    for words in "10 → 11", "Claims that broke", "Now impossible", "goblin 86% → 67% of", "Before":
        assert words in printed
    assert "handbook.pdf page 2 of 2" in printed
    assert "Hit target option" in printed and "hit_target" not in printed
    assert page.count("<svg") == 1
    assert page.count("data:image/jpeg") == 2
    assert "asset:" not in page
    first = after.pop(pdf)
    assert after == before
    reprints(game)
    assert pdf.read_bytes() == first


def test_a_page_picture_opens_and_closes_and_a_table_goes_by_its_title(game, browser):
    edit(game, RULES, "chance(hits(pool, ac))", "chance(hits(pool + 1, ac))")
    reprints(game)
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        page.goto((game.root / "build/game-changes.html").as_uri())
        assert page.locator(".where b").first.inner_text() == "Chance to hit"
        shown, widths = page.locator(".proof img"), []
        for _ in range(3):
            widths.append(shown.bounding_box()["width"])
            shown.click()
    assert widths[0] == widths[2] < 200 and widths[1] > 600


def test_one_changed_mark_is_a_page_to_reprint_and_a_comment_is_not(game):
    edit(game, "content/game/1.md", "Welcome.", "<!-- A note. -->\n\nWelcome.")
    git(game.root, "commit", "--allow-empty", "-m", "🦄 Polish")
    assert reprints(game) == {}
    assert "Every page prints as before" in page_texts(game.root / "build/game-changes.pdf")[0]
    edit(game, "content/game/1.md", "Welcome.", "Welcome,")
    assert reprints(game) == {"handbook.pdf": ([1], 2, ["Opening"])}


def test_a_new_book_is_all_to_print_and_its_words_stay_text(game):
    game.write("content/other/book.yaml", "title: Other\noutputs: {handbook: {cover: false}}")
    game.write("content/other/1.md", "# One\n\nWords.")
    game.write("tables/other/t.yaml", 'options: {mood: "<script>x</script>"}')
    assert reprints(game, "other") == {"handbook.pdf": ([1], 1, [])}
    page = (game.root / "build/other-changes.html").read_text()
    assert "&lt;script&gt;x" in page
    assert "<script" not in page


def test_a_book_with_an_error_gets_no_report(game):
    game.write("content/game/1.md", '# Opening\n\n{{ ref("nowhere") }}')
    assert game.run("diff", "--report").status == 1
    assert not list(game.root.glob("build/game*"))


def test_what_a_build_laid_out_is_not_laid_out_again(game, monkeypatch):
    game.write("content/game/map.png", picture(300, 200))
    game.write("content/game/1.md", "# Opening\n\n![A map](map.png)")
    commit(game.root)
    game.build("--only", "pdf")
    tweak(game)
    laid_out, work = [], layout_pool.work
    monkeypatch.setattr(layout_pool, "work", lambda t: laid_out.append(t.part.name) or work(t))
    assert reprints(game) == {"handbook.pdf": ([2], 2, ["Fighting"])}
    assert laid_out == ["Fighting", "changes", "running heads"]


def secrets_outside(game, folder):
    """The files under build/, other than that folder's, that mention the lich."""
    files = [p for p in (game.root / "build").rglob("*") if p.is_file() and folder not in p.parts]
    texts = {
        p.name: " ".join(page_texts(p)) if p.suffix == ".pdf" else p.read_text(errors="replace")
        for p in files
        if p.suffix != ".ttf"
    }
    return [name for name, text in texts.items() if re.search(r"(?i)\blich[ _]", text)]


LICH = """
options: {lich_hp: 40}
tables: {hoard: {title: The lich owns, columns: [item, count], rows: [[crown, 1]]}}
"""
GM_TEXTS = [
    '# Opening\n\n> [!gm]\n> The lich has {{ value("lich_hp") }} hit points.',
    '# Opening\n\n{% if gm %}The lich has {{ value("lich_hp") }} hit points.{% endif %}',
    '---\ngm: true\n---\n# The lich king\n\nThe lich has {{ value("lich_hp") }} hit points.',
]


@pytest.mark.parametrize("text", GM_TEXTS)
def test_an_option_that_prints_only_for_the_gm_is_reported_in_the_gms_folder(game, text):
    edit(game, "content/game/book.yaml", "title:", "variants: {keeper: {gm: true}}\ntitle:")
    game.write("content/game/1.md", text)
    game.write("tables/game/lich.yaml", LICH)
    data = diff(game, "--report", "--jobs", "1", "--set", "lich_hp=55")
    assert [(f["old"], f["new"]) for f in data["figures"]] == [("40", "55")]
    [reprint] = data["reports"][0]["reprint"]
    assert (reprint["file"], reprint["pages"]) == ("game-keeper/handbook.pdf", [1])
    whole = (game.root / "build/game-keeper/game-changes.html").read_text()
    assert "The lich has" in whole and whole.count("data:image/jpeg") == 1
    players = (game.root / "build/game-changes.html").read_text()
    assert "game-keeper/handbook.pdf" in players and "data:image/jpeg" not in players
    assert "prints as before" not in whole + players
    assert secrets_outside(game, "game-keeper") == []


@pytest.mark.parametrize("is_past", [False, True])
def test_with_no_gm_variant_no_report_holds_text_for_the_gm(game, is_past):
    game.write("content/game/1.md", '# Opening\n\n> [!gm]\n> {{ table("hoard") }}')
    game.write("tables/game/lich.yaml", LICH)
    git(game.root, "add", "-A")
    git(game.root, "commit", "-m", "Give the lich a hoard")
    edit(game, "tables/game/lich.yaml", "crown, 1", "crown, 2")
    if is_past:
        game.write("content/game/1.md", "# Opening")
        (game.root / "tables/game/lich.yaml").unlink()
    tweak(game)
    outcome = game.run("diff", "--report", "--jobs", "1")
    assert outcome.status == 0 and "add `variants: {gm: {gm: true}}`" in outcome.err
    assert (game.root / "build/game-changes.html").read_text().count("data:image/jpeg") == 1
    assert secrets_outside(game, "") == []
    edit(game, "content/game/book.yaml", "title:", "variants: {gm: {gm: true}}\ntitle:")
    assert "build/game-gm/game-changes.pdf" in game.run("diff", "--report", "--jobs", "1").out
    assert "The lich owns" in (game.root / "build/game-gm/game-changes.html").read_text()


def test_the_report_of_a_gm_variant_is_in_its_folder_alone(game):
    edit(game, "content/game/book.yaml", "title:", "variants: {gm: {gm: true}}\ntitle:")
    assert reprints(game, "--variant", "gm", "--set", "hit_target=11").keys() == {"handbook.pdf"}
    written = game.root.glob("build/**/*changes.*")
    assert sorted(path.relative_to(game.root).as_posix() for path in written) == [
        "build/game-gm/game-gm-changes.html",
        "build/game-gm/game-gm-changes.pdf",
    ]


def test_a_change_to_one_variant_is_not_passed_over(game):
    manifest = "content/game/book.yaml"
    edit(game, manifest, "title:", "variants: {hard: {set: {hit_target: 10}}, plain: {}}\ntitle:")
    commit(game.root)
    edit(game, manifest, "hit_target: 10", "hit_target: 11")
    assert diff(game)["variants"] == [{"book": "game", "variant": "hard"}]
    assert "add --variant hard" in game.run("diff").out
    assert reprints(game) == {"game-hard/handbook.pdf": ([2], 2, ["Fighting"])}


def test_a_build_that_was_committed_is_no_part_of_the_old_book(game):
    game.write("notes/rules.md", "# Rules\n\nRoll.")
    game.build("notes", "--out", "notes/site")
    commit(game.root)
    assert reprints(game, "notes") == {}


def test_a_page_that_variants_share_is_listed_for_each_and_pictured_once(game):
    edit(game, "content/game/book.yaml", "title:", "variants: {plain: {}}\ntitle:")
    assert len(reprints(game, "--set", "hit_target=11")) == 2
    assert (game.root / "build/game-changes.html").read_text().count("data:image/jpeg") == 1
