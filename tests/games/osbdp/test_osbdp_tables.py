"""The tables and worked examples, against the figures of the source."""

import pytest

from tests.games.game import Game
from tests.games.printed import plain

GAME = Game("osbdp")
TABLES, FIGURES = GAME.source["tables"], GAME.source["figures"]
WORDS = {"one": 1, "two": 2, "three": 3}


def numbers(name):
    return [WORDS.get(figure) or int(figure) for figure in FIGURES[name]]


@pytest.mark.parametrize("table", TABLES)
def test_every_cell_is_as_the_source_has_it(table):
    assert [list(map(plain, row)) for row in GAME.rows(table)] == [
        list(map(plain, row)) for row in TABLES[table][1:]
    ]


def test_the_turning_columns_are_the_sources():
    assert [f"HD{hd}" for hd in GAME.headings("turning")[1:]] == TABLES["turning"][0][1:]


def test_the_faces_score_as_the_source_says():
    lowest, highest, special, worth = numbers("faces")
    expected = [
        worth if face == special else int(lowest <= face <= highest) for face in range(1, 7)
    ]
    assert [GAME.value("faces[face].successes", face=face) for face in range(1, 7)] == expected


def test_the_other_rolls_are_the_sources():
    stated = FIGURES["score_roll"] + FIGURES["turning_rolls"] + FIGURES["turning_damage"]
    assert [roll for _, roll in GAME.rows("rolls")] == stated


def test_the_hit_targets_are_the_sources():
    (usual,), (advanced, _) = FIGURES["hit_target"], FIGURES["advanced_hit_target"]
    assert GAME.value("hit_target") == int(usual)
    assert GAME.rules().option_specs["hit_target"].choices == (usual, advanced)


def test_the_advanced_target_equals_lowering_every_armour_class():
    target, lowered_by = numbers("advanced_hit_target")
    for ac in range(-3, 11):
        harder = GAME.rules(hit_target=target).evaluate("chance(hits(7, ac))", {"ac": ac})
        assert harder.value == GAME.value("chance(hits(7, ac))", ac=ac - lowered_by)


def test_the_attack_example_hits_as_it_says():
    *_, ac = numbers("attack_example")
    *dice, successes, total = numbers("attack_example_roll")
    roll = tuple(face for n, face in zip(dice[::2], dice[1::2], strict=True) for _ in range(n))
    assert GAME.value("scored(roll)", roll=roll) == successes
    assert successes + ac == total >= GAME.value("hit_target")


def test_the_attack_examples_pool_belongs_to_the_next_level():
    level, pool, strength, bonus, _ = numbers("attack_example")
    assert GAME.value("attack_dice[level].dice", level=level) == bonus - 1
    assert strength + GAME.value("attack_dice[level].dice", level=level + 1) == pool
    (erratum,) = GAME.rules().errata
    assert (erratum.stated, erratum.actual.value) == (str(bonus), bonus - 1)


def test_bobs_pool_adds_up_and_his_split_is_the_best():
    level, _, strength, from_level, sword, pool, *split = numbers("split_example")
    assert GAME.value('class_dice("Fighter", level)', level=level) == from_level
    assert strength + from_level + GAME.value("magic_dice(sword)", sword=sword) == pool
    assert list(GAME.value("best_split(pool, 8, 2)", pool=pool)) == split


def test_both_magic_weapon_examples():
    bonus, dice = numbers("magic_dice_example")
    assert GAME.value("magic_dice(bonus)", bonus=bonus) == dice
    bonus, ac, counts_as = numbers("magic_ac_example")
    as_armour = GAME.rules(magic_weapons="armour")
    assert as_armour.evaluate(f"magic_ac({ac}, {bonus})").value == counts_as
    assert as_armour.evaluate(f"magic_dice({bonus})").value == 0


@pytest.mark.parametrize(("hd", "pool"), [(0, 2), (20, 12), (21, 13), (23, 13), (24, 14)])
def test_the_open_rows_of_the_monster_table(hd, pool):
    assert GAME.value("monster_dice[hd].pool", hd=hd) == pool
