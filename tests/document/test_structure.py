import codecs
import unicodedata

import pytest

from rulewright.document.passes.collation import sort_key
from tests.document.desk import html_of, png


def test_files_come_in_natural_order_after_an_index_and_those_with_an_order(desk):
    for name in "10-gear", "2-magic", "index", "3-gm/b_side", "3-gm/a", "extras/x", "notes":
        desk.write(f"{name}.md", "Text")
    desk.write("z.md", "---\nnav_order: 1.5\n---\nText")
    desk.write("y.md", "---\norder: 10\nsection: Start\nnumbered: false\n---\nText")
    chapters = desk.render().clean().manuscript.chapters
    assert [(c.title, c.section) for c in chapters] == [
        *[("Game", ""), ("Z", ""), ("Y", "Start"), ("Magic", ""), ("A", "Gm"), ("B side", "Gm")],
        *[("Gear", ""), ("Notes", ""), ("X", "Extras")],
    ]
    assert [c.title for c in chapters if not c.numbered] == ["Y"]


@pytest.mark.parametrize(
    ("typed", "titles", "levels"),
    [
        ("# One\n### a\n##### b\n## c", ["One"], [2, 3, 2]),
        ("# One\ntext\n# Two {-}\n## a", ["One", "Two"], [2]),
        ("Before\n# One\n# Two", ["File", "One", "Two"], []),
        ("Before\n\nOne\n===", ["One"], []),
        ("## a\n## b", ["File"], [2, 2]),
        ("## One\n#### a", ["One"], [2]),
        ("---\ntitle: Front\n---\n## a", ["Front"], [2]),
        ("---\ntitle: Front\n---\n# Other\n## a", ["Front"], [2, 3]),
        ("---\ntitle: Front\n---\n# The *front* line", ["The front line"], []),
        (
            "---\ntitle: Traps: a guide #2\ntags: [#a, *b\nday: !x 1\n---\nx",
            ["Traps: a guide #2"],
            [],
        ),
        ("---\ntitle: 'It''s'\ntags:\n- a\n...\nx", ["It’s"], []),
        ("---\ntitle: >\n  Two\n  lines\n---\nx", ["Two lines"], []),
        ("---\nJust a line\n\nof text\n\n---\n", ["File"], []),
        ("\n \n", [], []),
    ],
)
def test_titles_and_heading_levels(desk, typed, titles, levels):
    desk.write("file.md", typed.encode())
    rendered = desk.render().clean()
    assert rendered.titles == titles
    assert [m.level for c in rendered.manuscript.chapters for m in c.headings] == levels


@pytest.mark.parametrize(
    ("typed", "title", "chapters"),
    [
        ("# Game\nx\n## One\nx\n## Two\nx", "Game", ["Game"]),
        ("# Game\n# One\nx\n# Two\nx", "Game", ["One", "Two"]),
        ("# One\nx\n# Two\nx", "My Rules", ["One", "Two"]),
        ("---\ntitle: Game\n---\n# One\nx\n# Two\nx", "Game", ["One", "Two"]),
        ("# Game\nx\n## One\n" + "word " * 3000 + "\n## Two\nx", "Game", ["Game", "One", "Two"]),
    ],
    ids=range(5),
)
def test_a_book_of_one_file(desk, typed, title, chapters):
    desk.project.write("my-rules.md", typed)
    rendered = desk.render(target="my-rules.md").clean()
    assert (rendered.manuscript.title, rendered.titles) == (title, chapters)


def test_a_title_keeps_its_footnote_terms_and_anchors(desk):
    desk.write("b.md", '# <a name="old"></a>{{ term("Magic") }}^[Optional.]\n[top](#old)')
    (chapter,) = desk.render().clean().manuscript.chapters
    assert (chapter.title, [(m.id, m.text) for m in chapter.terms]) == (
        "Magic",
        [("magic", "Magic")],
    )
    assert "Optional." in html_of(chapter)
    assert 'href="#magic"' in html_of(chapter)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_files_as_editors_save_them(desk, save):
    text = "---\ntitle: Épée\n---\nText\n- {{ value('target') }}\n\t- é\n"
    desk.write("a.md", text)
    clean = desk.render().clean().manuscript
    desk.write("a.md", save(text))
    assert desk.render().clean().manuscript == clean


def test_a_legacy_encoding_is_named_in_the_manifest(desk):
    desk.write("a.md", "# Épée".encode("cp1252"))
    assert "encoding" in desk.render().only().message
    desk.manifest("encoding: windows-1252")
    assert desk.render().clean().titles == ["Épée"]


@pytest.fixture
def two_chapters(desk):
    desk.write("gm/L'épée noire.md", "# Sword\n## Actions\n## Actions\n## Healing & Rest {#rest}")
    desk.write(
        "spells.md", "# Spells\n## Actions\n## Odds\n{{ table('odds') }}\n{{ chart('odds') }}"
    )


@pytest.mark.usefixtures("two_chapters")
@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("[x](spells.md)", "spells"),
        ("[x](./spells.md#actions)", "spells--actions"),
        ("[x](/rules/spells/#actions)", "spells--actions"),
        ("[x](spells.html)", "spells"),
        ("[x](gm/L'%C3%A9p%C3%A9e%20noire.md#actions-1)", "sword--actions-2"),
        ("[x](<gm/L'épée noire.md#healing--rest>)", "rest"),
        ("[x](gm/L'épée noire.md)", "sword"),
        ("[x](#rest)", "rest"),
        ("[[l'épée noire#Healing & Rest|x]]", "rest"),
        ("[[Spells]]", "spells"),
        ("[[#Own]]\n## Own", "a--own"),
        ("{{ ref('odds') }}", "table-odds"),
        ("{{ ref('chart:odds') }}", "chart-odds"),
        ("{{ ref('#odds') }}", "spells--odds"),
        ("{{ ref('Healing & rest') }}", "rest"),
        ("{{ ref('spells.md#actions', 'x') }}", "spells--actions"),
        ("{{ ref('actions') }}\n## Actions", "a--actions"),
        ("{{ ref('mine') }}\n{{ table('odds', id='mine') }}", "mine"),
        ("{{ ref('box') }}\n> [!note] Title {#box}", "box"),
    ],
)
def test_links_and_references(desk, typed, id):
    assert f'href="#{id}"' in html_of(desk.chapter(typed).clean().manuscript.chapters[0])


@pytest.mark.usefixtures("two_chapters")
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("{{ ref('actions') }}", "`spells.md#actions`"),
        ("{{ ref('weapons') }}", "no chapter prints the table `weapons`"),
        ("{{ ref('spels.md#odds') }}", "did you mean `spells.md`"),
        ("{{ ref('spells.md#ods') }}", "did you mean `odds`"),
        ("## B {{ ref('b') }}", "refer to each other"),
        ("![[nothing]]", "there is no chapter"),
        ("![[a]]", "embeds itself"),
    ],
)
def test_a_reference_to_nothing_or_to_two_things_is_an_error(desk, typed, words):
    assert words in str(desk.chapter(typed).only())


@pytest.mark.parametrize("link", ["[x]()", "[x](#)", "[x](#gone)", "[x](gone.md)", "[[gone|x]]"])
def test_a_dead_link_prints_its_text_and_warns(desk, link):
    rendered = desk.chapter(link)
    assert "dead link" in rendered.only("warning").message
    assert rendered.html == "<p>x</p>"


def test_every_dead_link_is_reported_but_only_the_first_hundred_get_a_hint(desk):
    desk.write("weapons.md", "# Weapons")
    rendered = desk.chapter("\n\n".join(f"[x](weapons{n}.md)" for n in range(120)))
    hints = [found.hint for found in rendered.report]
    assert hints == ["did you mean `weapons.md`?"] * 100 + [None] * 20


def test_a_link_in_a_cell_is_resolved(desk):
    assert '<a href="#a--parry">parrying</a>' in desk.html("## Parry\n{{ table('weapons') }}")


def test_a_chapter_is_the_same_whatever_is_added_to_another(desk):
    desk.write("b.md", "# B\n## Actions\n{{ term('x') }} {{ ref('a.md#actions') }}")
    before = desk.chapter("## Actions").clean().manuscript.chapters[1]
    assert desk.chapter("{{ term('x') }}\n## New\n## Actions").manuscript.chapters[1] == before


def test_an_embedded_note_is_a_copy_below_the_heading_around_it(desk):
    desk.write("b.md", "# B\n## Rule\nText\n### More\n## Other")
    html = html_of(desk.chapter("## Here\nSee:\n![[b#Rule]]").clean().manuscript.chapters[0])
    assert [tag for tag in ("<h3", "Text", "<h4", "Other") if tag in html] == ["<h3", "Text", "<h4"]


def test_a_note_embedded_in_a_sentence_becomes_a_reference(desk):
    desk.write("b.md", "# Bees")
    rendered = desk.chapter("See ![[b]] now.")
    assert "printed as a link" in rendered.only("warning").message
    assert rendered.html == '<p>See <a class="ref" href="#bees">Bees</a> now.</p>'


@pytest.mark.usefixtures("two_chapters")
def test_a_subset_names_what_it_leaves_out_without_a_link(desk):
    desk.write(
        "a.md", "# A\n## One\n{{ ref('odds') }}, {{ ref('two') }}, {{ ref('rest') }}\n## Two"
    )
    rendered = desk.render(["a.md#one", "gm"]).clean()
    assert rendered.titles == ["One", "Sword"]
    assert '<em>Chance of 8</em>, <em>Two</em>, <a class="ref" href="#rest">' in rendered.html


def test_only_listed_files_are_built_or_faulted(desk):
    desk.write("draft.md", "# Draft\n{{ broken }}")
    desk.write("b.md", "# B")
    assert desk.render(["b"]).clean().titles == ["B"]
    desk.manifest("chapters: [b.md]")
    assert desk.render().clean().titles == ["B"]
    assert "broken" in desk.render(["draft.md"]).only().message


def test_a_file_named_beside_its_folder_is_printed_once(desk):
    desk.write("b.md", "# B")
    desk.write("a.md", "# A")
    assert desk.render(["b.md", "."]).clean().titles == ["B", "A"]


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        (["aa.md"], "did you mean `a.md`"),
        (["a.md#on"], "did you mean `one`"),
        (["a.md", "a.md#one"], "listed twice"),
        (["a.md", "a.md"], "listed twice"),
        (["book.yaml"], "not Markdown"),
        (["../../../x.md"], "outside the project"),
    ],
)
def test_a_wrong_entry(desk, entries, words):
    desk.write("a.md", "# A\n## One")
    assert words in str(desk.render(entries).only())


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        (
            '![A map](art/old%20map.png "The vale"){width=50% .wide}',
            '<figure class="picture wide"><img {} alt="A map" style="width: 50%">'
            "<figcaption>The vale</figcaption></figure>",
        ),
        (
            "![[old map.png|300]]",
            '<figure class="picture"><img {} alt="old map" style="width: 300px"></figure>',
        ),
        (
            "Text\n![x](/art/old map.png){.full-page}",
            '<p>Text</p><figure class="picture full-page is-plate" data-place="full-page">'
            '<img {} alt="x"></figure>',
        ),
        (
            '<figure><img src="art/old map.png"><figcaption>The <i>vale</i></figcaption></figure>',
            '<figure class="picture"><img {} alt="The vale">'
            "<figcaption>The <i>vale</i></figcaption></figure>",
        ),
        ("An ![x](<art/old map.png>) icon", '<p>An <img class="inline" {} alt="x"> icon</p>'),
    ],
)
def test_pictures(desk, typed, html):
    desk.write("art/old map.png", png())
    assert desk.html(typed) == html.format('src="asset:content/game/art/old%20map.png"')


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("gone.png", None, "there is no file"),
        ("https://example.com/a.png", None, "not a file of the project"),
        ("../../../a.png", None, "outside the project"),
        ("a.png", lambda: png(300, 300)[:60], "damaged"),
        ("a.png", lambda: png(9000, 9000), "80 million pixels"),
        ("a.html", png, "not a PNG"),
        ("a.svg", lambda: b"<svg><script>x</script></svg>", "holds a script"),
        ("a.svg", lambda: b'<svg><image href="b.png"/></svg>', "refers to another file"),
    ],
)
def test_a_picture_that_would_not_print_is_an_error(desk, name, data, words):
    if data:
        desk.write(name, data())
    rendered = desk.chapter(f"Text\n\n![x]({name})")
    assert words in rendered.only().message
    assert (rendered.only().span.line, rendered.only().span.column) == (4, 6)
    assert '<div class="fault">' in rendered.html


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["d6", "d20", "Éclair", "eel", "“Elf”", "Level 2", "Level 10", "Zone"]),
        ("de", ["Ader", "Äther", "Axt", "Maße", "Mast"]),
        ("es", ["nube", "ñandú", "oso"]),
        ("pl", ["las", "luk", "łan", "mur", "zupa", "źle", "żar"]),
        ("sv", ["zon", "år", "älg", "öl"]),
    ],
)
def test_alphabetical_order(language, words):
    assert sorted(set(words), key=lambda word: sort_key(word, language)) == words
