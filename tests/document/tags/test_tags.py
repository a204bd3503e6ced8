import pytest

from rulewright.diagnostics import Text
from rulewright.document.writers.html import HtmlWriter
from tests.document.desk import bare, html_of


@pytest.mark.parametrize(
    ("tag", "printed"),
    [
        ('chance("2d6 >= target")', "42%"),
        ('chance("2d6 >= 8", digits=1)', "41.7%"),
        ('chance("d6 == 6", format="1 in n")', "1 in 6"),
        ('chance("d8 <= 1")', "13%"),
        ('chance("d8 <= 3")', "38%"),
        ('chance("d8 <= 5")', "63%"),
        ('chance("d1000 > 1")', "&gt;99%"),
        ('mean("3d6")', "10.5"),
        ('mean("2d6", digits=2)', "7.00"),
        ('stdev("3d6", digits=1)', "3.0"),
        ('value("target - 6", format="bonus")', "+2"),
        ('value("target + level", level=3)', "11"),
        ('value("x * 3", x=value("1/3"))', "1"),
        ('cell("weapons", "Sword", "damage")', "d8"),
        ('cell("weapons", "Dagger", "notes")', "<em>Thrown</em>"),
        ('cell("odds", 2)', "72%"),
        ("62.5 | round", "63"),
        ("0.125 | round(2)", "0.13"),
        ('"yes" if value("target") == 8 and value("target") < 10 else "no"', "yes"),
        ('"yes" if holds("target > 8") else "no"', "no"),
        ('rows("weapons") | map(attribute="cost") | sort(reverse=true) | join(", ")', "15, 5"),
    ],
)
def test_figures(desk, tag, printed):
    assert desk.html(f"{{{{ {tag} }}}}") == f"<p>{printed}</p>"


def test_a_figure_is_never_read_as_markdown(desk):
    html = desk.html('You need\n{{ value("1") }}. Roll {{ value("2") }}*10 or {{ value("3") }}*5.')
    assert html == "<p>You need\n1. Roll 2*10 or 3*5.</p>"


def test_a_variant_changes_the_prose_and_a_title(desk):
    html = desk.html(
        '{{ value("target") }} {{ ref("odds") }}\n{{ table("odds") }}', variant="gritty"
    )
    assert html.startswith('<p>10 <a class="ref" href="#table-odds">Chance of 10</a></p><figure')


def test_blocks_stand_on_adjacent_lines_in_lists_and_in_boxes(desk):
    html = desk.html(
        'Text\n{{ table("odds") }}\n{{ chart("odds") }}\nmore {{ page_break() }} still\n'
        '- item\n  {{ table("odds") }}\n- last\n{{ table("odds") }}\n'
        '> [!note]\n> {{ table("odds", title="Over {{ value(\'target - 1\') }}") }}'
    )
    assert html.count("<figure") == 5
    assert "<p>Text</p><figure" in html
    assert '<p>more </p><div class="page-break"></div><p> still</p>' in html
    assert "<li>item<figure" in html
    assert "<li>last</li></ul><figure" in html
    assert "<caption>Over 7</caption>" in html


def test_dice_stand_in_a_line(desk):
    html = desk.html('Roll {{ dice(4, 5) }}, {{ dice([1, 2]) }} or {{ die("d20") }}.')
    assert (html.count("<p>"), html.count("<svg")) == (1, 5)


def test_loops_make_tight_lists_and_tables(desk):
    html = desk.html(
        "| Weapon | Cost |\n|-|-|\n{% for row in rows('weapons') %}\n"
        "| {{ row.weapon }} | {{ row['Cost'] }} |\n{% endfor %}"
    )
    assert "<tr><td>Dagger</td><td>5</td></tr><tr><td>Sword</td><td>15</td></tr>" in html


def test_a_statement_that_ends_a_line_keeps_the_line_break(desk):
    assert desk.html("- a{% if gm %} b{% endif %}\n- c") == "<ul><li>a</li><li>c</li></ul>"


def test_a_trimming_statement_keeps_the_blank_line_after_it(desk):
    typed = "> [!note]\n> a\n> {%- if true %} b\n> {%- endif %}\n\n> [!tip]\n> c"
    assert "<p>a\nb</p></aside><aside" in desk.html(typed)
    assert desk.html("{% if true %}a\n{%- endif %}\n\nb") == "<p>a</p><p>b</p>"


def test_errata_are_data(desk):
    html = desk.html(
        "{% for e in errata() %}{{ e.stated }} {{ e.actual }} {{ e.erratum }}{% endfor %}"
    )
    assert html == "<p>7.5 7.0 Half a point high.</p>"


@pytest.mark.parametrize(
    "typed",
    [
        "{% if gm %}\n## Secret {{ term('secret') }}\n{% endif %}",
        "> [!gm]\n> Secret {{ define('Secret', 'A secret.') }}\nand secret\n> ## Secret",
        "::: gm\n- secret\n\n{{ table('odds', title='Secret') }}\n:::",
        "> [!gm] Secret\n> Text[^a]\n\n[^a]: Secret",
        "{% if gm %}Text[^a]{% endif %}\n\n[^a]: Secret",
        "> [!gm]\n> {% include 'secret.md' %}",
        "{% if gm %}\n{% include 'secret.md' %}\n{% endif %}",
        "{% macro plot() %}One\n\nSecret{% endmacro %}\n> [!gm]\n> {{ plot() }}",
        "<!-- {% if gm %} -->\nSecret\n<!-- {% endif %} -->",
        "{% if variant == 'gm' %}Secret{% endif %}",
    ],
)
def test_what_is_for_the_gm_is_absent_from_other_copies(desk, typed):
    if "include" in typed:
        desk.write("secret.md", "One\n\n{% if true %}\nSecret\n{% endif %}\n\nSecret\n")
    assert "secret" not in repr(desk.chapter(typed).clean().manuscript).lower()
    assert "Secret" in desk.html(typed, variant="gm")


def test_a_file_for_the_gm_is_absent_wherever_it_is_named(desk):
    desk.write("plot.md", "---\ngm: true\n---\nSecret\n")
    desk.manifest("chapters: [a.md, plot.md]")
    typed = "![[plot]]\n\n{% include 'plot.md' %}"
    assert desk.chapter(typed).clean().titles == ["A"]
    assert desk.html(typed) == ""
    assert desk.html(typed, variant="gm").count("Secret") == 3


@pytest.mark.parametrize(
    "typed",
    ["{% fi gm %}Secret{% endif %}", "{% if gmm %}Secret{% endif %}", "{% if gm %}Secret"],
)
def test_a_broken_condition_is_one_error_and_shows_nothing_in_a_draft(desk, typed):
    rendered = desk.chapter(typed)
    assert rendered.only().span.line == 2
    assert "Secret" not in rendered.html
    assert 'class="fault"' in rendered.html


def test_all_faults_come_in_one_run_with_their_places(desk):
    rendered = desk.chapter(
        'One {{ tabel("x") }} and {{ value("taget") }}\n\n{{ table("ods") }}\n\n'
        '{{ 1 + }} {{ ref("nowhere") }} {{ 1 | uper }}\n\n{{ value("target") }} {{ value("1) }}'
    )
    found = {(d.span.line, d.span.column): d.hint for d in rendered.report}
    assert sorted(found) == [(2, 8), (2, 36), (4, 11), (6, 8), (6, 19), (6, 39), (8, 23)]
    assert [found[place] for place in [(2, 8), (2, 36), (4, 11), (6, 39)]] == [
        f"did you mean `{name}`?" for name in ("table", "target", "odds", "upper")
    ]
    assert rendered.html.count('class="fault"') == 7
    assert "<p>8 <span" in rendered.html


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('{{ value("target") * 2 }}', "only formulas calculate"),
        ('{{ value("1") + value("2") }}', "only formulas calculate"),
        ("{{ value(3) }}", "a formula goes in quotes"),
        ("{{ table(odds) }}", "unknown name `odds`"),
        ("{{ table(3) }}", "a name in quotes"),
        ("{{ table() }}", "missing a required argument"),
        ('{{ table("odds", shad=true) }}', "did you mean `shade`"),
        ('{{ ref("a", txt="b") }}', "did you mean `text`"),
        ('{{ chance("d6 > 3", digit=1) }}', "did you mean `digits`"),
        ('{{ chance("d6 > 3", 1) }}', "digits=1"),
        ("{{ table(“odds”) }}", "curly quote"),
        ("{{ page_break }}", "with brackets"),
        ('{{ rows("weapons")[0].cots }}', "did you mean `cost`"),
        ('{% if variant == "grity" %}x{% endif %}', "did you mean `gritty`"),
        ('{% set x = value("taget") %}{{ x }} {{ x }}', "taget"),
        ('## B {{ table("odds") }}', "cannot stand in a heading"),
        ("<abbr title=\"{{ ref('a') }}\">x</abbr>", "cannot stand in an address"),
        ("{% for x in [1] %}", "never closed"),
        ("Text {{ value", "not closed"),
        ("{% include 'nothing.md' %}", "there is no file"),
        ("{% include 'a.md' %}", "includes itself"),
        ("{% import 'b.md' as b %}", "reads another file only"),
        ("> text\n> [!gm]\n> secret", "is not hidden"),
    ],
)
def test_faults_name_their_cause(desk, typed, words):
    assert words in str(desk.chapter(typed).only())


def test_an_include_shares_its_macros_and_owns_its_faults(desk):
    desk.project.write("shared/bits.md", "{% macro hp(n) %}**HP {{ n }}**{% endmacro %}\n")
    assert (
        desk.html("{% include 'shared/bits.md' %}\n{{ hp(4) }}") == "<p><strong>HP 4</strong></p>"
    )
    desk.write("b.md", "---\ntitle: x\n---\nText\n\n{{ nope }}\n")
    span = desk.chapter("{{ include('b.md') }}").only().span
    assert (span.path, span.line, span.column) == ("content/game/b.md", 6, 4)


def test_terms_and_the_glossary(desk):
    rendered = desk.chapter(
        '{{ define("Zone", "An *area*.") }} '
        '{{ define("Élan", "Over {{ target }}.", word="élan") }} '
        '{{ term("poisoned", "Saves: poison") }}{{ index("Light", "Torch") }}'
    ).clean()
    chapter, glossary = rendered.manuscript.chapters
    assert [m.text for m in chapter.terms] == ["Zone", "Élan", "Saves: poison", "Light", "Torch"]
    assert all(f'id="{mark.id}"' in html_of(chapter) for mark in chapter.terms)
    assert (glossary.title, glossary.numbered) == ("Glossary", False)
    assert 0 < html_of(glossary).index("Over 8.") < html_of(glossary).index("An <em>area</em>.")
    assert len(desk.prose().manuscript(glossary=False).chapters) == 1


def test_a_term_defined_in_two_ways_is_an_error(desk):
    rendered = desk.chapter('{{ define("Zone", "One.") }}\n{{ define("zone", "Two.") }}')
    assert "already defined, at content/game/a.md:2" in rendered.only().message


def test_fragments_have_no_ids_or_inner_links_and_keep_their_notes(desk):
    desk.chapter("## Parry")
    prose = desk.prose()
    typed = '{{ ref("parry") }}, [it](a.md#parry), {{ ref("odds") }}, {{ term("x") }}^[A note.]'
    assert (
        bare(prose.fragment(Text(typed))) == "<p><em>Parry</em>, it, Chance of 8, x (A note.)</p>"
    )
    assert " id=" not in prose.fragment(Text('## Head {#h}\n{{ table("weapons") }}'))
    assert prose.inline(Text('1. *Hit* {{ value("target") }}+')) == "1. <em>Hit</em> 8+"
    assert prose.inline(Text("# of dice")) == "# of dice"
    assert list(desk.report) == []


def test_a_fault_in_a_fragment_points_into_its_yaml(desk):
    desk.manifest('credits: >\n  Thanks to\n  all {{ value("taget") }} of you.')
    prose = desk.prose()
    prose.fragment(prose._context.book.manifest.credits)
    assert [str(d.span) for d in desk.report] == ["content/game/book.yaml:5:17"]


def test_an_excerpt_is_one_section(desk):
    desk.chapter(
        "## Parry {#p}\nBlock[^n] as in {{ ref('flee') }}.\n#### Shields\n## Flee\n[^n]: Once."
    )
    prose = desk.prose()
    for reference in "a.md#parry", "p":
        excerpt = prose.excerpt(Text(reference))
        assert excerpt.title == ("Parry",)
        assert (
            bare(HtmlWriter().write(excerpt.body))
            == "<p>Block (Once.) as in <em>Flee</em>.</p><h3>Shields</h3>"
        )
    assert 'class="fault"' in HtmlWriter().write(prose.excerpt(Text("a.md#pary")).body)
    assert [d.hint for d in desk.report] == ["did you mean `parry`?"]
