"""Text for the GM reaches no file for players, and a slip in marking it is an error."""

import pytest

from tests.support import picture, readable

BOOK = """
title: Game
credits: "Thanks.{% if gm %} Zsecret{% endif %}"
cover:
  back: "Play.\\n\\n> [!gm]\\n> Zsecret"
variants: {gm: {gm: true}}
outputs:
  handbook: {list_of_tables: true}
  screen: {}
  sheet: {}
  zine: {}
  minizine: {}
  cards: {decks: [{table: weapons, emblem: "Arms{% if gm %} Zsecret{% endif %}"}]}
"""
CHAPTER = """# Travel

## Road

Walk {{ define("Pace", "How fast you go.") }}.[^a] {% if gm %}Zsecret[^b]{% endif %}

> [!gm] Zsecret
> ## Zsecret {{ term("Zsecret") }}
> {{ define("Zsecret lore", "Zsecret.") }}
>
> ![Zsecret](zsecret.png "Zsecret")
>
> {{ table("odds", title="Zsecret") }}

::: gm
![[plot]]
:::

[^a]: Slowly.
[^b]: Zsecret.
"""
SCREEN = """
reference: true
panels:
  - blocks:
      - excerpt: a.md#road
      - text: "Roll.{% if gm %} Zsecret{% endif %}"
"""
SHEET = """
note: "Write.{% if gm %} Zsecret{% endif %}"
sections: [{fields: {name: line}}]
"""


def test_no_file_for_players_holds_it(desk):
    desk.write("book.yaml", BOOK)
    desk.write("a.md", CHAPTER)
    desk.write("plot.md", "---\ngm: true\n---\n# Zsecret\n\nZsecret {{ index('Zsecret') }}")
    desk.write("zsecret.png", picture(40, 30))
    desk.write("screen.yaml", SCREEN)
    desk.write("sheet.yaml", SHEET)
    desk.project.build()
    built = desk.project.root / "build"
    files = [path for path in (built / "game").rglob("*") if path.is_file()]
    assert {"handbook", "screen", "reference", "sheet", "cards", "zine", "minizine", "index"} <= {
        path.stem for path in files
    }
    assert [f.name for f in files if "zsecret" in (f.name + readable(f)).lower()] == []
    for name in "handbook.pdf", "screen.pdf", "web/index.html":
        assert "Zsecret" in readable(built / "game-gm" / name)
    assert "zsecret" not in readable(built / "game-gm/reference.pdf").lower()


@pytest.mark.parametrize(
    "typed",
    [
        "> [!GM note]\n> Hush",
        "> [!referee]\n> Hush",
        "> [!gm:]\n> Hush",
        "> **[!gm]**\n> Hush",
        "> \\[!gm\\]\n> Hush",
        "> ![gm]\n> Hush",
        "> [!gm]\n> Clues:\n- Hush",
        "> [!gm]\n> Roll:\n{{ table('odds') }}",
        "- [!gm] Hush",
        "Text\n\n\t> [!gm]\n\t> Hush",
        "<div>\n> [!gm]\n> Hush\n</div>",
        "::: gm: The plot\nHush\n:::",
        ":: gm\nHush\n::",
        "Text ::: gm Hush :::",
        "!!! gm\nHush",
        "<gm>Hush</gm>",
        "{ % if gm % }Hush{ % endif % }",
        "Hush\n{: .gm-note}",
        "| a | b |\n|---|---|\n| [!gm] Hush | c |",
    ],
)
def test_a_mark_that_would_hide_nothing_is_an_error(desk, typed):
    assert "hid" in desk.chapter(typed).only().message


@pytest.mark.parametrize(
    "typed",
    [
        "Write `> [!gm]` to hide a box.",
        "```\n::: gm\n```",
        "The GM: a secret door!!! Hidden, too.",
        "status:: secret",
        "> [!gm]\n> Hush\n## Next",
        "> [!gm]\n> Hush\n\n- Open",
    ],
)
def test_mere_talk_of_secrets_prints(desk, typed):
    assert desk.html(typed)


@pytest.mark.parametrize(
    "field", ["gm: Yes", "gm:true", "GM only: true", "dm: true", "title: Plot\n  gm: true"]
)
def test_front_matter_hides_a_file_however_it_is_typed(desk, field):
    desk.write("plot.md", f"---\n{field}\n---\nHush\n")
    assert desk.chapter("Text").clean().titles == ["A"]


@pytest.mark.parametrize("field", ["gm: ture", "gm: 1", "gm:"])
def test_front_matter_that_is_neither_yes_nor_no_is_an_error(desk, field):
    desk.write("plot.md", f"---\ntitle: Plot\n{field}\n---\nHush\n")
    rendered = desk.chapter("Text")
    assert (rendered.only().span.line, rendered.titles) == (3, ["A"])


@pytest.mark.parametrize("start", ["+++\ngm = true", "---\ngm: true"])
def test_a_gm_mark_in_what_is_not_front_matter_is_an_error(desk, start):
    desk.write("plot.md", f"{start}\nHush\n")
    rendered = desk.chapter("Text")
    assert (rendered.only().span.line, rendered.titles) == (2, ["A"])


@pytest.mark.parametrize(("front", "is_told"), [("", True), ("gm: true\n", False)])
def test_a_draft_that_is_in_no_copy_is_not_dropped_in_silence(project, front, is_told):
    project.write("content/game/book.yaml", "title: Game")
    project.write("content/game/a.md", "# Kept\n\nText.")
    project.write("content/game/b.md", f"---\ndraft: true\n{front}---\n# Dropped\n\nText.")
    assert ("b.md:1:1: warning: this file is not printed" in project.run("check").err) == is_told
