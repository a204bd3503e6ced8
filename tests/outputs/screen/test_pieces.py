from markupsafe import Markup

from rulewright.document.nodes import Drawn
from rulewright.document.writers.html import HtmlWriter
from rulewright.outputs.screen.pieces import breaks_in, joined, pieces_of
from tests.document.desk import bare, parsed

ITEMS = [f"<li>Step {n}<br><ul><li>inner</li></ul></li>" for n in range(4)]


def cut(html):
    return pieces_of(parsed(html)[0])


def written(pieces):
    return bare(HtmlWriter().write(joined(pieces)))


def test_a_text_parts_only_between_top_level_blocks_and_list_items():
    box = '<aside class="box"><p>One</p><hr><p>a &gt; b</p></aside>'
    html = f"<h3>Rules</h3><p>Do this:</p><ul>{''.join(ITEMS)}</ul>{box}"
    pieces = cut(html)
    items = [f"<ul>{item}</ul>" for item in ITEMS]
    assert [written([p]) for p in pieces] == ["<h3>Rules</h3>", "<p>Do this:</p>", *items, box]
    assert breaks_in(pieces) == (3, 4, 5, 6)
    assert written(pieces) == html


def test_a_list_stays_with_the_words_before_it():
    assert breaks_in(cut("<p>One.</p><p>Save.</p><ul><li>Made</li></ul><p>End.</p>")) == (1, 3)


def test_a_parted_list_counts_on():
    pieces = cut(f'<ol start="4">{"".join(ITEMS)}</ol>')
    assert written(pieces[2:]) == f'<ol start="6">{ITEMS[2]}{ITEMS[3]}</ol>'


def test_stray_words_of_a_template_are_kept():
    pieces = pieces_of((Drawn(html=Markup("before<p>in</p>after")),))
    assert written(pieces) == "<p>before</p><p>in</p><p>after</p>"
