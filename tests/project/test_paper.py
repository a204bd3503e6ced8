import pytest

from rulewright.project.paper import A4, LETTER, parse_length, parse_paper


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("Letter", (612, 792)),
        ("letter landscape", (792, 612)),
        ("letter-landscape", (792, 612)),
        ("half letter", (396, 612)),
        ("6x9", (432, 648)),
        ('5.5" × 8.5"', (396, 612)),
        ("25,4 x 12,7 cm", (720, 360)),
        ("254mm x 127mm portrait", (360, 720)),
    ],
)
def test_paper_as_people_write_it(words, size):
    paper = parse_paper(words)
    assert (paper.width, paper.height) == pytest.approx(size)


@pytest.mark.parametrize("words", ["a55", "140x216", "1x1mm", "900x900in", ""])
def test_unknown_or_absurd_paper_is_refused(words):
    with pytest.raises(ValueError, match="paper"):
        parse_paper(words)


def test_a_length_needs_its_unit():
    assert parse_length("0.5 in") == 36
    with pytest.raises(ValueError, match="not a length"):
        parse_length("12")


def test_each_size_is_printed_on_the_desk_paper_of_its_countries():
    assert [parse_paper(name).desk_sheet for name in ("a5", "a6", "digest", "6x9")] == [
        A4,
        A4,
        LETTER,
        LETTER,
    ]
