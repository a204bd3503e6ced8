"""A stranger's book, built through the command line."""

import base64
import io

import pytest
from PIL import Image

from tests.support import picture, write_handbook


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90">{body}</svg>'.encode()


@pytest.fixture(scope="module")
def huge():
    Image.new("1", (9000, 9000)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def refusal(project, *words):
    outcome = project.run(*(words or ("build", "--only", "web")))
    assert outcome.status == 1
    assert not (project.root / "build/game").exists()
    return outcome.err


@pytest.mark.parametrize(
    "call",
    [
        '(theme.files.root / "../secret.txt").read_text()',
        '(theme.files.root / "../secret.txt").write_text("gone")',
        '(theme.files.root / "../secret.txt")["unlink"]()',
        '((theme.files.root / "../secret.txt") | attr("unlink"))()',
        '([theme.files.root / "../secret.txt"] | map(attribute="unlink") | first)()',
        'theme.cache.put("../../../../secret.txt", theme.files.read_bytes("content/game/1.md"))',
    ],
)
def test_a_template_cannot_reach_the_disk_through_its_values(project, call):
    secret = project.write("../secret.txt", "Hidden")
    write_handbook(project, "# A")
    project.write("templates/styles/tokens.css", f"/* {{{{ {call} }}}} */")
    assert "templates/styles/tokens.css:1" in refusal(project)
    assert secret.read_text() == "Hidden"


def test_a_project_cannot_replace_a_script_or_the_index_of_books(project):
    project.write("content/game/book.yaml", "title: Game\noutputs: {handbook: {}, sheet: {}}")
    project.write("content/game/a.md", "# A")
    project.write("content/game/sheet.yaml", "sections: [{fields: {name: line}}]")
    for name in (
        "web/site.js",
        "web/roll.js",
        "web/scheme.js",
        "sheet/calculate.js",
        "web/shelf.html",
    ):
        project.write(f"templates/{name}", "intruder()")
    project.build("--only", "web")
    files = [path for path in project.root.glob("build/**/*.*") if path.is_file()]
    assert {"sheet.js", "scheme.js", "index.html"} <= {path.name for path in files}
    assert not [path for path in files if b"intruder" in path.read_bytes()]


@pytest.mark.parametrize(
    "page", ["<script>go()</script>", '<script>go()</script>{% extends "web/page.html" %}']
)
def test_a_web_page_cannot_drop_or_get_ahead_of_its_policy(project, page):
    write_handbook(project, "# A")
    project.write("templates/web/handbook.html", page)
    assert "Content-Security-Policy" in refusal(project)


def test_a_template_cannot_bring_a_script_as_an_asset(project):
    write_handbook(project, "# A")
    project.write("own.js", "go()")
    project.write(
        "templates/web/handbook.html",
        '{% extends "web/page.html" %}'
        '{% block main %}<script src="asset:own.js"></script>{% endblock %}',
    )
    assert "`own.js` is not a PNG" in refusal(project)


USES = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))


@pytest.mark.parametrize("use", ["cover: {art: %s}", "css: own.css"])
@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.png", None, "more than 80 million pixels"),
        ("a.png", picture(300, 300)[:90], "is damaged"),
        ("a.html", b"<script>go()</script>", "is not a PNG"),
        ("a.svg", svg("<script>go()</script>"), "holds a script"),
        ("a.svg", svg(f'<rect id="a0"/>{USES}'), "more than 200,000 shapes"),
        ("a.svg", svg('<g id="a"><use href="#a"/></g>'), "inside itself"),
        ("a.svg", svg("<flowRoot><flowPara>Lost</flowPara></flowRoot>"), "would not print"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_picture_is_checked_wherever_it_is_named(project, huge, use, name, data, cause):
    project.write("content/game/book.yaml", f"title: Game\n{use.replace('%s', name)}")
    project.write("content/game/a.md", "# A")
    project.write("content/game/own.css", f"p {{ background: url({name}) }}")
    project.write(f"content/game/{name}", data or huge)
    assert cause in refusal(project, "check")


def test_a_picture_inside_an_svg_or_a_style_sheet_is_checked(project, huge):
    url = f"data:image/png;base64,{base64.b64encode(huge).decode()}"
    write_handbook(project, "# A\n\n![Map](a.svg)", manifest="css: own.css")
    project.write("content/game/a.svg", svg(f'<image href="{url}"/>'))
    project.write("content/game/own.css", f"p {{ background: url({url}) }}")
    assert refusal(project, "check").count("more than 80 million pixels") == 2


def test_lettering_in_an_svg_needs_its_glyphs(project):
    write_handbook(project, "# A\n\n![Map](a.svg)")
    fallback = "<switch><foreignObject>Keep</foreignObject><text>Keep</text></switch>"
    project.write("content/game/a.svg", svg(fallback))
    assert project.run("check").status == 0
    project.write("content/game/a.svg", svg("<text>Keep <tspan>城</tspan></text>"))
    assert refusal(project, "check").count("U+57CE") == 1


@pytest.mark.parametrize(
    "typed", ["> Spy\n{: .gm}", '<div class="gm-only">Spy</div>', "## Spy {.secret}"]
)
def test_a_class_that_seems_to_hide_text_from_players_is_refused(project, typed):
    write_handbook(project, f"# A\n\n{typed}")
    assert "1.md:" in (error := refusal(project))
    assert "does not hide text from players" in error


def test_a_loop_cannot_print_tables_without_end(project, monkeypatch):
    monkeypatch.setattr("rulewright.document.tags.embeds.MAX_FIGURE_CHARACTERS", 20_000)
    project.write("tables/game/t.yaml", "derived: {t: {rows: {n: 1..99}, cell: n}}")
    write_handbook(project, '# A\n\n{% for _ in range(99) %}\n{{ table("t") }}\n{% endfor %}')
    assert refusal(project, "check").count("tables and charts come to more than") == 1


def test_blocks_in_groups_count_towards_a_panels_limit(project):
    group = f"{{group: [{'{text: a}, ' * 30}]}}"
    project.write("content/game/book.yaml", "title: Game\noutputs: {screen: {}}")
    project.write("content/game/screen.yaml", f"panels: [{{blocks: [{group}, {group}]}}]")
    assert "more than 50 blocks" in refusal(project, "check")


def test_a_table_of_many_costly_cells_is_refused(project, monkeypatch):
    monkeypatch.setattr("rulewright.rules.derived.MAX_WORK", 100_000)
    table = "derived:\n  t:\n    rows: {n: 30..120}\n    cell: mean(highest(n of d20, 9))"
    project.write("tables/game/t.yaml", table)
    write_handbook(project, "# A")
    assert "`t` is too costly to work out" in refusal(project, "check")


def test_a_gm_variant_cannot_land_in_another_books_folder(project):
    write_handbook(project, "# A", manifest="variants: {gm: {gm: true}}")
    project.write("content/game-gm/book.yaml", "title: Other")
    project.write("content/game-gm/a.md", "# B")
    assert "book.yaml:2:" in (error := refusal(project))
    assert "would overwrite the book `game-gm`" in error


def test_a_cut_off_picture_is_found_after_a_layout_in_the_same_process(project):
    write_handbook(project, "# A")
    project.build("--only", "pdf")
    project.write("content/game/1.md", "# A\n\n![Map](a.png)")
    project.write("content/game/a.png", picture(300, 300)[:90])
    assert "is damaged" in project.run("check").err
