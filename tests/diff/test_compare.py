import shutil

from tests.diff.history import RULES, commit, diff, edit, tweak, write_game


def test_json_has_source_and_derived_cells_with_exact_values(game):
    tweak(game)
    data = diff(game, "game")
    found = [[c[key] for key in ("table", "row", "column", "old", "new")] for c in data["changes"]]
    assert found[0] == ["faces", "6", "Successes", "2", "3"]
    assert found[1] == ["odds", "1", "7", "0", "1/6"]
    assert ["odds", "2", "7", "5/36", "11/36"] in found
    assert (data["books"], data["claims"], data["figures"]) == ({"game": "changed"}, [], [])


def test_the_terminal_tells_the_whole_story(game):
    outcome = game.run("diff", "--set", "hit_target=11")
    assert (outcome.status, outcome.err) == (0, "")
    lines = [" ".join(line.split()) for line in outcome.out.splitlines()]
    for line in (
        "game: as it is → with hit_target=11",
        "hit_target option 10 → 11",
        "chance(hits(5, 8)): 86% → 67% (claimed 86%)",
        "odds Pool 1 AC 9 50% → 17% −33.3 pts",
        "now impossible odds Pool 1, AC 8",
        "odds 17 of 18 cells by up to −33.3 pts",
        "content/game/2.md:4 Five dice hit a goblin [86% → 67%] of the time. You need 11.",
    ):
        assert line in lines


def test_long_lists_are_cut_unless_all_is_asked_for(game):
    edit(game, RULES, "1..6", "1..20")
    short, full = (game.run("diff", "--set", "hit_target=11", *w).out for w in ([], ["--all"]))
    assert (short.count("\n  odds  Pool"), full.count("\n  odds  Pool")) == (20, 59)
    assert "and 39 more; --all lists them" in short
    assert "--all" not in full


def test_set_alone_ignores_edits_and_with_from_includes_them(game):
    tweak(game)
    alone, both = (diff(game, "--set", "hit_target=11", *w) for w in ([], ["--from", "HEAD"]))
    assert [c["table"] for c in alone["changes"] if not c["derived"]] == []
    assert [c["table"] for c in both["changes"] if not c["derived"]] == ["faces"]
    assert alone["edits"][0]["name"] == both["edits"][0]["name"] == "hit_target"


def test_a_false_claim_is_a_result_and_not_an_error(game):
    edit(game, RULES, "default: 10", "default: 11")
    assert [(c["old"], c["new"], c["broke"]) for c in diff(game)["claims"]] == [
        ("86%", "67%", True)
    ]
    commit(game.root)
    assert diff(game)["claims"] == []
    edit(game, RULES, "default: 11", "default: 10")
    assert [c["broke"] for c in diff(game)["claims"]] == [False]


def test_figures_are_followed_on_screens_and_sheets_and_past_new_lines(game):
    write_game(game, "handbook: {}, screen: {}, sheet: {}")
    game.write(
        "content/game/screen.yaml",
        "panels:\n- title: One\n  blocks:\n  - text: Beat {{ value('hit_target - 1') }}.\n",
    )
    game.write(
        "content/game/sheet.yaml",
        "sections:\n- note: Make {{ hit_target + 1 }}\n  fields: {level: {kind: box}}\n",
    )
    game.write(
        "content/game/1.md",
        """
        # Opening

        {% set need = value("hit_target") %}Twice is {{ value("2 * n", n=need) }}.
        {% if holds("hit_target > 10") %}Hard.{% endif %} {{ cell("odds", 1, 9) }} hit.
        """,
    )
    commit(game.root)
    edit(game, RULES, "default: 10", "default: 11")
    edit(game, "content/game/2.md", "Five dice", "A new line.\n\nFive good dice")
    figures = [(f["path"][13:], f["line"], f["old"], f["new"]) for f in diff(game)["figures"]]
    assert figures == [
        ("1.md", 3, "10", "11"),
        ("1.md", 3, "20", "22"),
        ("1.md", 4, "false", "true"),
        ("1.md", 4, "50%", "17%"),
        ("2.md", 6, "86%", "67%"),
        ("2.md", 6, "10", "11"),
        ("screen.yaml", 4, "9", "10"),
        ("sheet.yaml", 2, "11", "12"),
    ]


def test_with_no_book_named_all_are_compared_new_and_removed_too(game):
    game.write("content/gone/book.yaml", "title: Gone")
    game.write("content/gone/1.md", "# Gone")
    commit(game.root)
    shutil.move(game.root / "content/gone", game.root / "content/fresh")
    game.write("tables/fresh/gear.csv", "Item,Cost\nRope,1\n")
    data = diff(game)
    assert data["books"] == {"fresh": "added", "game": "unchanged", "gone": "removed"}
    assert [(e["book"], e["kind"], e["name"], e["old"]) for e in data["edits"]] == [
        ("fresh", "table", "gear", None)
    ]
    assert "this book is new" in game.run("diff", "fresh").out
    assert diff(game, "--set", "hit_target=11")["books"] == {"game": "changed"}


def test_a_new_variant_is_compared_with_the_main_book(game):
    edit(
        game,
        "content/game/book.yaml",
        "title:",
        "variants: {hard: {set: {hit_target: 11}}}\ntitle:",
    )
    data = diff(game, "--variant", "hard")
    assert [(e["book"], e["old"], e["new"]) for e in data["edits"]] == [("game-hard", "10", "11")]
    assert game.run("diff", "--variant", "herd").status == 2


def test_broken_rules_on_either_side_are_errors_and_nothing_is_compared(game):
    edit(game, RULES, "faces[d6]", "faeces[d6]")
    outcome = game.run("diff")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.startswith(f"{RULES}:")
    commit(game.root)
    edit(game, RULES, "faeces[d6]", "faces[d6]")
    outcome = game.run("diff", "--json")
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.startswith(f"HEAD:{RULES}:")
    assert "in the book as it was at HEAD" in outcome.err


def test_a_fault_in_an_old_chapter_only_warns(game):
    game.write("content/game/1.md", '# Opening\n\n{{ ref("nowhere") }}')
    assert game.run("diff").status == 1
    commit(game.root)
    game.write("content/game/1.md", "# Opening")
    outcome = game.run("diff")
    assert outcome.status == 0
    assert outcome.err.startswith("HEAD:content/game/1.md:3:")
    assert ": warning: " in outcome.err


def test_a_book_sends_no_escape_sequence_to_the_terminal(game):
    game.write("tables/game/gear.csv", "Item,Cost\nRope,1\n")
    commit(game.root)
    game.write("tables/game/gear.csv", "Item,Cost\nRope,\x1b[2J\n")
    shown = game.run("diff").out
    assert "Rope, Cost" in shown
    assert "\x1b" not in shown


def test_a_figure_that_only_chooses_words_is_not_quoted_as_printed(game):
    game.write(
        "content/game/1.md", '# A\n\nIt is {{ "hard" if value("hit_target") > 10 else "easy" }}.'
    )
    assert "1.md:3  hit_target: [10 → 11]\n" in game.run("diff", "--set", "hit_target=11").out


def test_a_warm_cache_hides_no_figure(game):
    chapter = (
        '# A\n\n{{ table("odds", title="Beat {{ hit_target }}") }}\n\n{{ value("hit_target") }}'
    )
    game.write("content/game/1.md", chapter)
    cold = diff(game, "--set", "hit_target=11")
    assert [figure["line"] for figure in cold["figures"] if "1.md" in figure["path"]] == [3, 5]
    game.build("--only", "web")
    assert [diff(game, "--set", "hit_target=11") for _ in range(2)] == [cold, cold]


def test_words_that_are_left_out_get_one_ellipsis(game):
    tags = '{{ dice("1") }} {{ dice("2") }}'
    words = f'Roll these two: {tags} then you will need {{{{ value("hit_target") }}}} now. {tags}'
    game.write("content/game/1.md", f"# A\n\n{words}")
    shown = game.run("diff", "--set", "hit_target=11").out
    assert "1.md:3  … then you will need [10 → 11] now. …\n" in shown
