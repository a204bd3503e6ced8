"""Whatever looks like an attempt to hide text either hides it or stops the build."""

import random

import pytest

from tests.support import picture, readable

# In each, `{}` is the secret.
HIDES = [
    "> [!gm]\n> {}",
    "> [!GM]- Plot\n> ## {}\n> - {}",
    "> [!secret] {} is the one who did it.",
    "> [!gm]\n> </aside></div></blockquote> {} <b>and</b>",
    '<div class="wide">\n\n> [!gm]\n> </div>\n>\n> {}\n\n</div>',
    "- item\n  > [!dm]\n  > {}\n- next",
    "> [!note]\n> > [!gm]\n> > {}",
    "::: gm\n| a | b |\n|-|-|\n| 1 | {} |\n:::",
    "::: {{.gm .wide}}\n{}\n:::",
    "::: gm\n::: note\n{}\n:::\n{}\n:::",
    '::: gm\n![{}](secret-map.png "{}")\n:::',
    '::: gm\n{{{{ define("{}", "{}.") }}}} {{{{ table("loot", title="{}") }}}}\n:::',
    "::: gm\nText^[{}]\n:::",
    "::: gm\n<table><tr><td>{}</td></tr></table>\n:::",
    "{{% if gm %}}\n## {}\n{{% endif %}}",
    "Open{{% if gm %}} {}{{% endif %}}.",
    "{{% if not gm %}}Open{{% else %}}{}{{% endif %}}",
    "<!-- {} -->",
    "%%\n{}\n\n{}\n%%",
    "Open {{# {} #}}",
    "[//]: # ({})",
    "/// gm\n{}\n///",
    "```ad-secret\n{}\n```",
]
STOPS = [
    "::: {{.wide .gm}}\n{}\n:::",
    "::: wide gm\n{}\n:::",
    "::: note {{.secret}}\n{}\n:::",
    "::: gm\n::: {{2}}\n:::\n{}\n:::",
    "> [!gm]\n\n> {}",
    "> [!gm]\n\n{}",
    "> [!gm]\n## {}",
    "> [!gm] The plot\n\n{}",
    "> [!gm]\n> Clue.\n\n> {}",
    "> [!gm]\n> ## Plot\n{}",
    "> [!gm]\n> | a | b |\n> |-|-|\n| 1 | {} |",
    "> [!gm]\n> Clue.\n```\n{}\n```",
    "> [!gamemaster]\n> {}",
    "> [!mj]\n> {}",
    "> [!sl]\n> {}",
    "> [!pelinjohtaja]\n> {}",
    "> [!note|gm]\n> {}",
    "> [!warning] GM only\n> {}",
    "<details><summary>Spoilers</summary>\n\n{}\n\n</details>",
    "`{{% if gm %}}{}{{% endif %}}`",
    "`{{% if gm %}}` {} `{{% endif %}}`",
    "```\nHP 4\n{{% if gm %}}\n{}\n{{% endif %}}\n```",
    '{{% if "gm" %}}{}{{% endif %}}',
    "{{% if gm is defined %}}{}{{% endif %}}",
    "<div hidden>{}</div>",
    'Open <span style="display: none">{}</span>',
    '<p style="opacity:0">{}</p>',
    '<section class="secret">{}</section>',
    '<p data-visibility="gm">{}</p>',
    "{}\n{{: hidden}}",
    "[{}]{{.gm}}",
    "<spoiler>{}</spoiler>",
    "[spoiler]{}[/spoiler]",
    "Open ||{}||",
    ">!{}!<",
    "<!-- GM only -->\n{}\n<!-- end GM only -->",
    "<!-- {}",
    "Open %% one\n\n{} %%",
    "{{#{}#}}",
    "{} #gm-only",
    "![{{% raw %}}{{% if gm %}}{}{{% endraw %}}](open.png)",
    "---\ngm: true\n---\n{}",
    "## Plot {{gm}}\n\n{}",
    "## Plot (GM only)\n\n{}",
    "![{}](open.png){{hidden}}",
    "<div gm>\n\n{}\n\n</div>",
    '<p gm="true">{}</p>',
    "> [gm]\n> {}",
    "> !gm\n> {}",
    ">! {}",
    "> **GM only:** {}",
    "> [!gm]\n> Clue.\n## Plot\n> {}",
    "> [!gm]\n> Clue.\n\\page\n> {}",
    '::: {{class="gm"}}\n{}\n:::',
    "Open[^a]\n\n[^a]: Open.\n\n    ::: gm\n    {}\n    :::",
    '{{% if variant == "gm" or "dm" %}}{}{{% endif %}}',
    "{{{{ if gm }}}}{}{{{{ endif }}}}",
    "{{{{< gm >}}}}{}{{{{< /gm >}}}}",
    "{{{{gm\n{}\n}}}}",
    '{{{{ define("Duke", "A lord. {{% if gm %}}{}{{% endif %}}") }}}}',
]
ORDINARY = [
    "> [!ruling] Hide\n> {}",
    "> [!note] Secrets\n> {}",
    "::: stat-block Goblin (hidden)\n{}\n:::",
    "> [!example] Cache\n> {}",
    "Player: May I?\nGM: Yes\nDM: Yes, {}.\nGM: True, but no.",
    "- Secret: yes\n- Locked: no, secret: yes\n- {}",
    "**Skills** :: Hide +4\n**Role**:: Warden {}",
    "{}\n{{: .narrator .master-map}}",
    "a||{}||c",
    "He hides {{secret}} from {}.",
    '```text title="Secret map"\n{}\n```',
    "> [!gm]\n> Clue.\n\\page\n{}",
    "> [!gm]\n> Clue.\n---\n{}",
    "## The GM\n\n> GM: {}",
]
HIDDEN_FILES = [
    "---\ngm: true\n---\n",
    "---\n{title: Plot, gm: true}\n---\n",
    "---\npublish: false\n---\n",
    "---\npublished: false\n---\n",
    "---\ndraft: true\n---\n",
    "---\nvisibility: private\n---\n",
    "---\nhost:\n  gm: false\ngm: true\n---\n",
    "---\ngm: true #\n---\n",
    "---\nvisibility: #secret\n---\n",
    "---\ndraft: true #todo\n---\n",
    "---\ndraft\t: !!bool 1\n---\n",
    "---\npublish: # later\n  false\n---\n",
    "---\nvisibility:\n  - private\n---\n",
    "+++\nbuild.render = false#later\n+++\n",
    '{"draft": true}\n',
]
BOOK = """
title: Game
variants: {gm: {gm: true}}
outputs: {handbook: {list_of_tables: true}, zine: {}, screen: {}}
"""
TABLES = "tables: {loot: {columns: [Find, Worth], rows: [[Rope, 1]]}}"


@pytest.fixture
def book(project):
    project.write("content/game/book.yaml", BOOK)
    project.write("content/game/screen.yaml", "panels: [{blocks: [{excerpt: a.md}]}]")
    project.write("content/game/a.md", "# Open\n\nText.")
    project.write("content/game/open.png", picture(4, 3))
    project.write("content/game/secret-map.png", picture(4, 3, "red"))
    project.write("tables/game/loot.yaml", TABLES)
    return project


def files_with(project, word):
    """Those that players are given, whose name or content has the word."""
    built = project.root / "build"
    files = [path for path in sorted(built.rglob("*")) if path.is_file()]
    public = [path for path in files if path.relative_to(built).parts[0] != "game-gm"]
    return [path.name for path in public if word in (path.name + readable(path)).lower()]


def planted(mark, secret="Zsecret"):
    return mark.format(*[secret] * 3)


@pytest.mark.parametrize("seed", range(3))
def test_no_byte_of_the_players_build_holds_a_secret(book, seed):
    """A draft, since that is written whatever the errors."""
    chance = random.Random(seed)
    marks = chance.sample(HIDES, len(HIDES))
    secrets = [planted(mark, f"Zsecret{number}") for number, mark in enumerate(marks)]
    filler = ["Open words.", "## Open heading", "- open\n- list", "| a |\n|-|\n| 1 |", "***"]
    blocks = [block for secret in secrets for block in (secret, "Open.", chance.choice(filler))]
    line_end = chance.choice(["\n", "\r\n"])
    chapter = "\n\n".join(["# Open", *blocks]).replace("\n", line_end)
    book.write("content/game/a.md", chapter.encode())
    for number, mark in enumerate(chance.sample(STOPS, 6)):
        book.write(f"content/game/b{number}.md", f"# B\n\nText.\n\n{planted(mark)}\n".encode())
    book.write("content/game/c.md", f"{chance.choice(HIDDEN_FILES)}# Zsecret".encode())
    book.run("build", "--draft", "--jobs", "1")
    assert {"handbook.pdf", "zine.pdf", "index.html"} <= set(files_with(book, "open words"))
    assert files_with(book, "zsecret") == files_with(book, "secret-map") == []
    assert "Zsecret" in readable(book.root / "build/game-gm/handbook.pdf")


@pytest.mark.parametrize("mark", HIDES)
def test_a_mark_hides(book, mark):
    book.write("content/game/a.md", f"# Open\n\nText.\n\n{planted(mark)}\n\nZopen.".encode())
    book.build("--only", "web")
    assert files_with(book, "zsecret") == []
    assert files_with(book, "zopen") == ["index.html", "screen.html"]


@pytest.mark.parametrize("mark", STOPS)
def test_a_mark_that_would_not_hide_stops_the_build(book, mark):
    book.write("content/game/a.md", f"# Open\n\nText.\n\n{planted(mark)}\n\nMore.".encode())
    outcome = book.run("check")
    assert outcome.status == 1
    assert "content/game/a.md:" in outcome.err
    assert "hid" in outcome.err
    book.run("build", "--only", "web", "--draft", "--jobs", "1")
    assert files_with(book, "zsecret") == []


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_rules_are_not_taken_for_a_mark(book, text):
    book.write("content/game/a.md", f"# Open\n\nText.\n\n{planted(text, 'Zopen')}".encode())
    book.build("--only", "web")
    assert "index.html" in files_with(book, "zopen")


@pytest.mark.parametrize("front_matter", HIDDEN_FILES)
def test_front_matter_hides_its_file(book, front_matter):
    book.write("content/game/b.md", f"{front_matter}Zsecret")
    book.build("--only", "web")
    assert files_with(book, "zsecret") == []


@pytest.mark.parametrize(
    "field",
    ["cover:\n  hidden: true", "sidebar: {hidden: true}", "summary: Doors, secret: yes"],
)
def test_a_key_under_another_key_hides_no_file(book, field):
    book.write("content/game/b.md", f"---\n{field}\n---\nZopen")
    book.build("--only", "web")
    assert files_with(book, "zopen") == ["index.html"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("content/game/b.md", "<!-- A note -->\n---\ngm: true\n---\nZsecret"),
        ("content/game/b.md", "# Plot\n---\ngm: true\n---\nZsecret"),
        ("content/game/b.md", "---\ntitle: A {% if gm %}Zsecret{% endif %}\n---\nText"),
        ("content/game/b.md", "---\ntags: [npc, gm-only]\n---\nZsecret"),
        ("tables/game/b.yaml", "tables: {b: {columns: [A], rows: [[x]], note: '{% if gm %}Z'}}"),
        ("tables/game/b.yaml", "tables: {b: {columns: [A], rows: [['x <!-- Zsecret -->']]}}"),
        ("content/game/b.md", "---\nreferee: true\n---\nZsecret"),
        ("content/game/b.md", "---\nplayers: false\n---\nZsecret"),
        ("content/game/b.md", "---\naudience: GM\n---\nZsecret"),
        ("content/game/b.md", "```yaml\ngm: true\n```\nZsecret"),
        ("tables/game/b.csv", "Name,Note\nAda,[!gm] Zsecret"),
        ("content/game/book.yaml", "title: 'Game {% if gm %}Zsecret{% endif %}'"),
        ("content/game/sheet.yaml", "sections: [{fields: {a: {help: '{% if gm %}Z{% endif %}'}}}]"),
        ("content/game/characters.yaml", "- {a: 'Ada %% Zsecret %%'}"),
        ("content/game/screen.yaml", "blocks: [{table: loot, note: '{% if gm %}Z{% endif %}'}]"),
    ],
)
def test_a_mark_where_none_is_obeyed_stops_the_build(book, path, text):
    book.write("content/game/book.yaml", BOOK.replace("zine", "sheet"))
    book.write("content/game/sheet.yaml", "sections: [{fields: {a: line}}]")
    book.write(path, text)
    outcome = book.run("check")
    assert (outcome.status, f"{path}:" in outcome.err, "hid" in outcome.err) == (1, True, True)


@pytest.mark.parametrize(
    "typed", ["> [!gm]\n> ![[villain]]", "{% if gm %}\n![[villain#Plan]]\n{% endif %}"]
)
def test_a_note_embedded_only_for_the_gm_must_say_who_may_see_it(book, typed):
    book.write("content/game/a.md", f"# Open\n\nText.\n\n{typed}".encode())
    book.write("content/game/villain.md", "# Villain\n## Plan\nZsecret")
    assert "`gm: true` in its front matter" in book.run("build", "--only", "web", "--draft").err
    assert files_with(book, "zsecret") == []
    for answer, holders in ("true", []), ("false", ["index.html"]):
        book.write("content/game/villain.md", f"---\ngm: {answer}\n---\n# V\n## Plan\nZsecret")
        book.build("--only", "web")
        assert files_with(book, "zsecret") == holders


def test_an_included_file_is_no_chapter_of_a_zine_that_lists_its_folder(book):
    book.write("content/game/book.yaml", BOOK.replace("zine: {}", "zine: {chapters: [notes]}"))
    book.write("content/game/a.md", "# A\nText {% if gm %}{% include 'notes/plot.md' %}{% endif %}")
    book.write("content/game/notes/plot.md", "Zsecret")
    book.write("content/game/notes/open.md", "Open words")
    book.build()
    assert files_with(book, "zsecret") == []
    assert "zine.pdf" in files_with(book, "open words")


@pytest.mark.parametrize("page", ["plot/index.md", "plot/README.md", "plot/plot.md", "plot.md"])
def test_a_folders_opening_page_hides_the_folder(book, page):
    book.write(f"content/game/{page}", "---\ngm: true\n---\n# Plot")
    book.write("content/game/plot/deep/villain.md", "Zsecret")
    book.write("content/game/plot/handout.md", "---\ngm: false\n---\nA letter")
    book.build("--only", "web")
    assert (files_with(book, "zsecret"), files_with(book, "a letter")) == ([], ["index.html"])
    assert "Zsecret" in readable(book.root / "build/game-gm/web/index.html")
