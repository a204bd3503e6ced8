from rulewright.render.screen.pieces import breaks_in, joined, pieces_of

ITEMS = [f"<li>Step {n}<br><ul><li>inner</li></ul></li>" for n in range(4)]


def test_a_text_parts_only_between_top_level_blocks_and_list_items():
    box = '<aside title="a > b"><p>One</p><hr><svg><path d="M0 0"/></svg></aside>'
    html = f"<h3>Rules</h3><p>Do this:</p><ul>{''.join(ITEMS)}</ul>{box}"
    pieces = pieces_of(html)
    assert [piece.html for piece in pieces] == ["<h3>Rules</h3>", "<p>Do this:</p>", *ITEMS, box]
    assert breaks_in(pieces) == (3, 4, 5, 6)
    assert joined(pieces) == html


def test_a_list_stays_with_the_words_before_it():
    assert breaks_in(pieces_of("<p>One.</p><p>Save.</p><ul><li>Made</li></ul><p>End.</p>")) == (
        1,
        3,
    )


def test_a_parted_list_counts_on():
    pieces = pieces_of(f'<ol start="4">{"".join(ITEMS)}</ol>')
    assert joined(pieces[2:]) == f'<ol start="6">{ITEMS[2]}{ITEMS[3]}</ol>'


def test_stray_words_are_kept():
    assert joined(pieces_of("before<p>in</p>after")) == "before<p>in</p>after"
