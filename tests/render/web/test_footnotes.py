from markupsafe import Markup

from rulewright.render.web.footnotes import lift_footnotes


def test_notes_are_numbered_and_keep_their_own_spans():
    html = (
        '<p><span class="term">A</span><span class="footnote">one <span id="x">y</span>.</span> B'
        '<span class="footnote" data-at="a.md:3">two</span></p>'
    )
    text, notes = lift_footnotes(html, "n", lambda note: Markup(f"[{note.number}]"))
    assert text == '<p><span class="term">A</span>[1] B[2]</p>'
    assert [(note.id, note.html) for note in notes] == [
        ("n-1", 'one <span id="x">y</span>.'),
        ("n-2", "two"),
    ]
