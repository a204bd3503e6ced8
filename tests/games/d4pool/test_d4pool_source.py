"""The source's table, examples and stated odds, against the game's YAML."""

from fractions import Fraction

from tests.games.game import Game
from tests.games.printed import plain

GAME = Game("d4pool")
FIGURES = GAME.source["figures"]
WORDS = {"one": 1, "three": 3}


def numbers(figure):
    return [Fraction(WORDS.get(text, text)) for text in FIGURES[figure]]


def erratum(name):
    (found,) = (claim for claim in GAME.rules().errata if claim.id == name)
    return found


def test_the_budget_has_every_cell_of_the_sources():
    headings, *rows = GAME.source["tables"]["budget"]
    assert GAME.headings("budget") == headings
    assert [[plain(cell) for cell in row] for row in GAME.rows("budget")] == rows


def test_each_action_costs_a_die_until_none_is_left():
    assert [GAME.value("action_cost")] == numbers("action_cost")
    left = [GAME.value("dice_for_action(6, action)", action=action) for action in range(1, 9)]
    assert left == [6, 5, 4, 3, 2, 1, 0, 0]


def test_a_pool_is_the_modifier_and_any_proficiency():
    modifier, dice = numbers("modifier_example")
    assert GAME.value("pool_size(modifier)", modifier=modifier) == dice
    _, strength, proficiency, pool, sides = numbers("pool_example")
    fighter = GAME.value("[fighter_strength, fighter_proficiency, fighter_pool]")
    assert list(fighter) == [strength, proficiency, pool]
    assert GAME.value("percentile(total(1), 100)") == GAME.value("highest_total(1)") == sides


def test_the_longsword_example():
    pool, weapon_dice, _, ac = numbers("attack_example")
    *roll, total, damage = numbers("attack_example_roll")
    assert (GAME.value("fighter_pool"), GAME.value("foe_ac")) == (pool, ac)
    assert (len(roll), sum(roll)) == (pool + weapon_dice, total)
    assert GAME.value("margin(rolled, foe_ac)", rolled=total) == damage
    assert [GAME.value("margin(foe_ac - 3, foe_ac)")] == numbers("least_damage")


def test_a_risked_die_leaves_the_others_for_damage():
    dice, sides, risked, left = numbers("risk_example")
    assert (GAME.value("bolt_dice"), GAME.value("bolt_sides")) == (dice, sides)
    # Against AC 0 the spell cannot miss.
    dealt = GAME.value("bolt_damage(6, risked, 0, risk_reading)", risked=risked)
    assert dealt == left * (sides + 1) / 2


def test_a_stack_adds_one_d4_and_drops_one():
    assert FIGURES["advantage"] == ["one", "4", "lowest"]
    assert GAME.value("mean(total(3, adv=1))") == GAME.value("mean(4d4dl1)")
    assert FIGURES["disadvantage"] == ["one", "4", "highest"]
    assert GAME.value("mean(total(3, dis=1))") == GAME.value("mean(4d4dh1)")


def test_our_prices_give_fireball_the_sources():
    needed, spent = numbers("fireball_cost")
    assert GAME.value('spell_cost(spells["Fireball"].level)') == needed == spent


def test_the_plain_average_is_right_and_the_one_with_a_weapon_is_an_erratum():
    pool, average, *_ = numbers("averages")
    assert GAME.value("mean(total(pool))", pool=pool) == average
    slip = erratum("weapon_average")
    assert (slip.stated, slip.actual.value) == (FIGURES["averages"][-1], 17)


def test_the_range_is_right_and_its_middle_band_is_an_erratum():
    pool, least, most, share, low, high = numbers("spread")
    assert list(GAME.value("[lowest_total(n), highest_total(n)]", n=pool)) == [least, most]
    actual = GAME.value("chance(low <= total(n) <= high)", n=pool, low=low, high=high)
    slip = erratum("middle_band")
    assert (slip.stated, slip.actual.value) == (f"{share}%", actual)


def test_larger_pools_spread_more_widely_but_less_for_their_size():
    assert not erratum("tighter_results").actual.value
    assert GAME.value("stdev(total(8)) / mean(total(8)) < stdev(total(2)) / mean(total(2))")
