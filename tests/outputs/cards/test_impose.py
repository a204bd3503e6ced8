import pytest

from rulewright.diagnostics import BookError
from rulewright.outputs.cards.impose import CardPages, card_grid, impose_cards
from rulewright.project.paper import A4, LETTER, Paper
from tests.pdf.press.specimens import numbered, saved, words_on_pages

POKER = Paper(180, 252)


@pytest.mark.parametrize("sheet", [A4, LETTER])
def test_nine_poker_cards_fit_a_desk_sheet(sheet):
    assert card_grid(POKER, sheet).capacity == 9


def test_a_card_larger_than_the_sheet():
    with pytest.raises(BookError, match="does not fit"):
        card_grid(A4, A4)


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
@pytest.mark.parametrize("card", [POKER, Paper(252, 180), Paper(360, 252)])
@pytest.mark.parametrize("bleed", [0, 9])
def test_each_back_prints_behind_its_front(flip, card, bleed):
    fronts, backs = (numbered(11, label, paper=card, bleed=bleed) for label in "fb")
    for pdf, label in ((fronts, "f"), (backs, "b")):
        for number, page in enumerate(pdf.pages, 1):
            # The first letter is at the card's centre, so that it mirrors onto itself.
            place = f"{card.width / 2} {card.height / 2}"
            page.Contents.write(f"BT /F 2 Tf {place} Td ({label}{number}) Tj ET".encode())
    fronts.pages.extend(backs.pages)
    cards = [CardPages(card, number, number + 11) for number in range(11)]
    sides = words_on_pages(saved(impose_cards(fronts, cards, LETTER, flip).pdf))
    seen = []
    for ((width, height), front), (_, back) in zip(sides[::2], sides[1::2], strict=True):
        sideways = (flip == "long-edge") == (height > width)
        for word, (x, y, _) in front.items():
            behind = (width - x, y, True) if sideways else (x, height - y, False)
            assert back["b" + word[1:]] == pytest.approx(behind, abs=2)
            seen.append(int(word[1:]))
    assert sorted(seen) == list(range(1, 12))


def test_one_back_serves_every_card():
    cards = [CardPages(POKER, number, 10) for number in range(10)]
    pdf = impose_cards(numbered(11, paper=POKER, bleed=0), cards, A4, "long-edge").pdf
    assert [len(page.Resources.XObject) for page in pdf.pages] == [9, 9, 1, 1]
