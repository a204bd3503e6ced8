import re

import pytest

from tests.document.desk import png


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script>",
        "a <SCRIPT src='https://example.com/a.js'></SCRIPT>",
        "<script>\n\nalert(1)\n\n</script>",
        "<p onclick='alert(1)'>a</p>",
        "<img src='a.png' onerror=alert(1)>",
        "[a](javascript:alert(1)) <a href=' jav&#x61;script:alert(1)'>b</a>",
        "[a](data:text/html,alert) <javascript://alert>",
        "![a](a.png){onload=alert}\n\n## B {onclick=alert}",
        "<iframe src='https://example.com'></iframe>",
        "<p style='background: url(https://example.com/a)'>a</p>",
        "<p style='color: red; width: u\\72l(//example.com)'>a</p>",
        "<style>@import 'https://example.com';</style>",
        "<link rel=stylesheet href='https://example.com'> <meta http-equiv=refresh content=0>",
        "<svg onload=alert(1)><a>b</a></svg>",
        "<form action='https://example.com'><button formaction=x>a</button></form>",
        "{{ '<scr' ~ 'ipt>alert(1)</script>' }}",
        "<p class=\"{{ ref('a') }}\">a</p>",
        "{{ term('<img src=x onerror=alert(1)>') }} {{ ref('a', '<script>') }}",
        '## <b {#"><script>}',
    ],
)
def test_nothing_that_runs_or_fetches_reaches_the_html(desk, typed):
    desk.write("a.png", png())
    html = re.sub(r' id="[\w-]+"', "", desk.chapter(typed).html)
    tags = " ".join(re.findall(r"<[^>]*>", html)).lower()
    assert not re.search(r"script|alert|example|<(iframe|style|link|meta|svg|form)| on\w+=", tags)


def test_what_is_left_out_is_named(desk):
    rendered = desk.chapter("Text\n\n<script>x</script>")
    assert rendered.faults == [(4, 1, "`<script>` is left out: a book runs and fetches nothing")]


DOUBLING = (
    "{% set n = namespace(v=VALUE) %}{% for i in range(99) %}{% set n.v = TWICE %}{% endfor %}"
)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("{{ ''.__class__.__mro__ }}", "not allowed"),
        ("{{ table.__globals__ }}", "not allowed"),
        ("{{ '{0.__class__}'.format(1) }}", "not allowed"),
        ("{{ variant._known }}", "not allowed"),
        ("{{ lipsum(9) }}", "unknown name"),
        ("{{ [1, 2] | random }}", "unknown filter"),
        ("{% include '../../../secret.md' %}", "outside the project"),
        ("{% include 'link.md' %}", "outside the project"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "steps"),
        ("{% for a in range(10**9) %}{% endfor %}", "range too big"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "without end"),
        ("{% for a in [1] recursive %}{{ loop([1]) }}{% endfor %}", "without end"),
        ("{{ 9 ** (9 ** 9) }}", "too large"),
        ("{{ 'a' * 10**10 }}", "MB of text"),
        ("{{ [1] * 10**9 }}", "MB of text"),
        ("{{ 'a' | center(10**10) }}", "size of more than"),
        ("{{ 'a'.ljust(10**10) }}", "size of more than"),
        ("{{ '%9999999999d' % 1 }}", "MB of text"),
        ("{{ '{:9999999999}'.format(1) }}", "MB of text"),
        ("{{ ('a' * 99999) | replace('a', 'b' * 99999) }}", "MB of text"),
        ("{{ range(99999) | join('b' * 99999) }}", "MB of text"),
        (DOUBLING.replace("VALUE", "'a'").replace("TWICE", "n.v ~ n.v"), "MB of text"),
        (DOUBLING.replace("VALUE", "[1]").replace("TWICE", "[n.v, n.v]"), "MB of text"),
        (DOUBLING.replace("VALUE", "3").replace("TWICE", "n.v * n.v"), "too large"),
        ("{% for a in range(99999) %}" + "word " * 200 + "{% endfor %}", "MB of text"),
        ("{% for a in range(99999) %}{{ page_break() }}{% endfor %}", "calls"),
        ("{{ " + "(" * 900 + "1" + ")" * 900 + " }}", "nested too deeply"),
        (">" * 200 + " a", "nested more than"),
        ("<div>" * 5000 + "a</div>", "nested more than"),
        ("[" * 5000 + "a" + "](b)" * 5000, "brackets nested"),
        ("word " * 50_000, "longer than"),
    ],
    ids=lambda value: value[:40],
)
def test_what_would_escape_or_never_end_is_refused(desk, typed, words):
    secret = desk.project.root.parent / "secret.md"
    secret.write_text("Secret")
    desk.manifest("chapters: [a.md]")
    (desk.project.root / "content/game/link.md").symlink_to(secret)
    rendered = desk.chapter(typed)
    assert words in rendered.only().message
    assert rendered.only().span.line == 2


@pytest.mark.parametrize("tag", ['{{ " ', "{% ", "{{ nothing }} "])
def test_a_chapter_full_of_broken_tags_is_given_up(desk, tag):
    rendered = desk.chapter(tag * 4000)
    assert 0 < len(rendered.report.errors) <= 101
    assert rendered.html.startswith('<div class="fault">')


def test_includes_cannot_multiply_without_end(desk):
    for level in range(9):
        desk.write(f"n{level}.md", f"{{% include 'n{level + 1}.md' %}}" * 9)
    desk.write("n9.md", "word")
    desk.manifest("chapters: [n0.md]")
    assert "includes more than" in desk.render().report.errors[0].message
