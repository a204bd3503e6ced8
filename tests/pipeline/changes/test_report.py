from rulewright.pipeline import workshop
from tests.pipeline.changes.history import RULES, commit, diff, edit, git, tweak, write_game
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
    assert page.count("<svg") == 1
    assert page.count("data:image/jpeg") == 2
    assert "asset:" not in page
    first = after.pop(pdf)
    assert after == before
    reprints(game)
    assert pdf.read_bytes() == first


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
    laid_out, work = [], workshop.work
    monkeypatch.setattr(workshop, "work", lambda t: laid_out.append(t.part.name) or work(t))
    assert reprints(game) == {"handbook.pdf": ([2], 2, ["Fighting"])}
    assert laid_out == ["Fighting", "changes", "running heads"]


def test_nothing_for_the_gm_reaches_the_players_folder(game):
    game.write("content/game/1.md", '# A\n\n> [!gm]\n> The lich needs {{ value("hit_target") }}.')
    game.build()
    assert game.run("diff", "--report", "--jobs", "1", "--set", "hit_target=11").status == 0
    assert "The lich" in (game.root / "build/game-changes.html").read_text()
    assert not any("lich" in page.read_text() for page in game.root.glob("build/game/**/*.html"))
    assert [pdf.name for pdf in game.root.glob("build/game/*.pdf")] == ["handbook.pdf"]
