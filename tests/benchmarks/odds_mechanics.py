"""Mechanics from other games: the formula of each, and the same in icepool."""

from functools import cache

import icepool
from icepool import Deck, Die, Pool, Vector, d

BOOK = """
tables:
  ability:
    columns: {face: range, success: number, edge: number}
    rows: [[1, 0, 0], [2-3, 1, 0], [4, 2, 0], [5-6, 0, 1], [7, 1, 1], [8, 0, 2]]
  difficulty:
    columns: {face: range, failure: number, threat: number}
    rows: [[1, 0, 0], [2, 1, 0], [3, 2, 0], [4-6, 0, 1], [7, 0, 2], [8, 1, 1]]
mechanics:
  uses(sides): if sides < 4 then 0 else 1 + (if d(sides) <= 2 then uses(sides - 2) else uses(sides))
  challenge(wins, losses): >
    wins == 12 or losses < 8 and
    (if d20 >= 9 then challenge(wins + 1, losses) else challenge(wins, losses + 1))
  ruin(n): if n == 0 or n == 40 then n == 40 else ruin(n + (if d38 <= 18 then 1 else -1))
  blow(need, damage as roll): if d20 >= need then damage else 0
  duel(a, b): a > 0 and reply(a, max(0, b - blow(9, d8)))
  reply(a, b): b == 0 or duel(max(0, a - blow(11, d10)), b)
  blows(hp): if hp <= 0 then 0 else 1 + blows(hp - blow(9, 2d6))
  skirmish(a, b): pairs_won(a of d6, b of d6)
  siege(a, b): >
    if a == 0 or b == 0 then b == 0 else let won = skirmish(min(a, 3), min(b, 2)) in
    siege(a - min(a, b, 2) + won, b - won)
  dealer(total, deck): >
    if total >= 17 then total
    else let card = draw(1, deck) in dealer(total + card, without(deck, card))
  yacht(kept, rolls): >
    if rolls == 0 then kept else let p = (5 - kept) of d6 in
    yacht(max(kept + count(p, 6), largest_set(p)), rolls - 1)
  battle(a, b): >
    if a <= 0 or b <= 0 then a > 0 else battle(a - count(b of d6, 1..2), b - count(a of d6, 1..3))
  extended(dice, need): >
    need <= 0 or dice > 0 and extended(dice - 1, need - count(dice of d6, 5..6))
  maze(x, y): >
    if x == 0 or y == 0 or x == 10 or y == 10 then x == 0 else let r = d4 in
    maze(x + (r == 1) - (r == 2), y + (r == 3) - (r == 4))
"""


def exploding(sides):
    """As deep as Rulewright goes for a whole histogram."""
    return d(sides).explode(depth=18)


def mixed(count, *sizes):
    return Pool({d(sides): count for sides in sizes})


def best_two(count, sides):
    return d(sides).pool(count).highest(2).expand()


def count_and_tens(count):
    return count @ d(10).map(lambda face: Vector((int(face >= 6), int(face == 10))))


def vampire():
    def scored(hunger):
        return d(10).map(lambda f: Vector((int(f >= 6), int(f == 10), int(f == 10 and hunger))))

    both = 8 @ scored(False) + 4 @ scored(True)
    return both.map(lambda hits, tens, wild: hits + tens // 2 * 2 >= 6 and tens > 1 and wild > 0)


def symbols(count):
    good = Die([*map(Vector, [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)])])
    bad = Die([*map(Vector, [(0, 0), (1, 0), (2, 0), (0, 1), (0, 1), (0, 1), (0, 2), (1, 1)])])
    return (count @ good - count @ bad).map(lambda net, edge: net > 0 and edge >= 2)


def blow(need, damage):
    return (d(20) >= need).if_else(damage, 0)


def duel(start):
    mine, theirs = blow(9, d(8)), blow(11, d(10))

    def turn(a, b, is_mine):
        if not a or not b:
            return a, b, is_mine
        if is_mine:
            return mine.map(lambda harm: (a, max(0, b - harm), False))
        return theirs.map(lambda harm: (max(0, a - harm), b, True))

    return Die([(start, start, True)]).map(turn, repeat="inf").marginals[0] > 0


def challenge():
    def step(wins, losses):
        if wins == 12 or losses == 8:
            return wins, losses
        return Die({(wins + 1, losses): 12, (wins, losses + 1): 8})

    return Die([(0, 0)]).map(step, repeat="inf").marginals[0] == 12


def ruin():
    step = Die({1: 18, -1: 20})
    return Die([20]).map(lambda n: n if n in (0, 40) else n + step, repeat="inf") == 40


@cache
def skirmish(a, b):
    first, second = (d(6).pool(size).highest(min(a, b)) for size in (a, b))
    return first.sort_pair(">", second).size()


def siege(start):
    def step(a, b):
        if not a or not b:
            return a, b
        return skirmish(min(a, 3), min(b, 2)).map(lambda won: (a - min(a, b, 2) + won, b - won))

    return Die([(start, start)]).map(step, repeat="inf").marginals[1] == 0


@cache
def dealer(total, deck):
    if total >= 17:
        return total

    def drawn(card):
        return dealer(total + card, deck[: (at := deck.index(card))] + deck[at + 1 :])

    return Die(deck).map(drawn)


def yacht():
    @icepool.multiset_function
    def read(pool):
        return pool.keep_outcomes([6]).size(), pool.largest_count()

    def step(kept):
        return 5 if kept == 5 else read(d(6).pool(5 - kept)).map(lambda n, m: max(kept + n, m))

    return Die([0]).map(step, repeat=3)


def blows(hp):
    harm = blow(9, 2 @ d(6))
    return Die([icepool.mean_time_to_absorb(lambda left: (left - harm).clip(0, None), hp)])


def uses(sides):
    def step(n):
        return n if n < 4 else (d(n) <= 2).if_else(n - 2, n)

    return Die([icepool.mean_time_to_absorb(step, sides)])


def battle(*start):
    hits = cache(lambda dice, most: dice @ (d(6) <= most))

    def step(a, b):
        if not a or not b:
            return a, b
        return icepool.map(lambda x, y: (max(0, a - x), max(0, b - y)), hits(b, 2), hits(a, 3))

    return Die([start]).map(step, repeat="inf").marginals[0] > 0


@cache
def extended(dice, need):
    if need <= 0 or not dice:
        return Die([need <= 0])
    return successes(dice).map(lambda hits: extended(dice - 1, need - hits))


@cache
def successes(dice):
    return dice @ (d(6) >= 5)


def maze():
    def step(x, y):
        if {x, y} & {0, 10}:
            return x, y
        return Die([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])

    return Die([(4, 5)]).map(step, repeat="inf").marginals[0] == 0


@icepool.multiset_function
def pairs_and_ones(first, second):
    return first.sort_pair(">", second).size(), first.keep_outcomes([1]).size()


def glitched(count):
    both = count @ exploding(6).map(lambda face: Vector((int(face == 1), face)))
    return both.map(lambda ones, total: 0 if ones > 3 else total)


def sets_and_runs(dice):
    read = icepool.multiset_function(lambda p: (p.largest_count(), p.largest_straight()))
    return read(dice).map(lambda alike, run: alike >= 3 or run >= 5)


def cards(count):
    return Deck(range(1, 14), times=4).deal(count)


ROLLS = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "100d6": lambda: 100 @ d(6),
    "50d10kh10": lambda: d(10).highest(50, 10),
    "100d6kl3": lambda: d(6).lowest(100, 3),
    "30d20dl5dh5": lambda: d(20).pool(30)[5:-5].sum(),
    "highest(join(3d4, 3d6, 3d8, 3d10, 3d12), 3)": (
        lambda: mixed(3, 4, 6, 8, 10, 12).highest(3).sum()
    ),
    "drop(join(4d6, 4d8, 4d10, 4d12), low=2)": lambda: mixed(4, 6, 8, 10, 12).highest(14).sum(),
    "10d10!!kh5": lambda: exploding(10).highest(10, 5),
    "6d10!!kh3 > 5d10!!kh3": lambda: exploding(10).highest(6, 3) > exploding(10).highest(5, 3),
    "max(d8!, d6!) + d6!": lambda: icepool.highest(exploding(8), exploding(6)) + exploding(6),
    "30d10 > 30d10": lambda: 30 @ d(10) > 30 @ d(10),
    "largest_set(30d10)": lambda: d(10).pool(30).largest_count(),
    "longest_run(20d20)": lambda: d(20).pool(20).largest_straight(),
    "8 of reroll(d6, on=1..2)": lambda: 8 @ d(6).reroll([1, 2], depth=1),
    "(20d6cs>=3) of (d6 >= 4 and d6 >= 5)": (
        lambda: (20 @ (d(6) >= 3)) @ ((d(6) >= 4) & (d(6) >= 5))
    ),
    "3d6 of d6": lambda: (3 @ d(6)) @ d(6),
    "d100 * d100 // 100": lambda: d(100) * d(100) // 100,
    "let a = d100 in let b = d100 in (a <= 60) and (b > 45 or a > b)": (
        lambda: icepool.map(lambda a, b: a <= 60 and (b > 45 or a > b), d(100), d(100))
    ),
    "let a = d20 in let b = d20 in let c = d20 in max(0, a - 12) + max(0, b - 13) + max(0, c - 14)"
    " <= 7 or (a == 1) + (b == 1) + (c == 1) >= 2": lambda: icepool.map(
        lambda a, b, c: (
            max(0, a - 12) + max(0, b - 13) + max(0, c - 14) <= 7 or (a, b, c).count(1) >= 2
        ),
        *[d(20)] * 3,
    ),
    # Named pools.
    "let p = 15d10 in count(p, 6..10) + count(p, 10) // 2 * 2": (
        lambda: count_and_tens(15).map(lambda hits, tens: hits + tens // 2 * 2, star=True)
    ),
    "let p = 8d10 in let h = 4d10 in let tens = count(p, 10) + count(h, 10) in count(p, 6..10)"
    " + count(h, 6..10) + tens // 2 * 2 >= 6 and tens > 1 and count(h, 10) > 0": vampire,
    "let a = 6d10kh2 in let b = 6d10kh2 in (max(a) > max(b)) + (min(a) > min(b))": (
        lambda: icepool.map(
            lambda a, b: (a[0] > b[0]) + (a[1] > b[1]), *[best_two(6, 10)] * 2, star=False
        )
    ),
    "skirmish(6, 5)": lambda: skirmish(6, 5),
    "let p = 10d10 in largest_set(p) >= 3 or longest_run(p) >= 5": (
        lambda: sets_and_runs(d(10).pool(10))
    ),
    "let p = 12d10 in sum(count(p, k) >= 2 for k in 1..10)": (
        lambda: d(10).pool(12).keep_counts(">=", 2).unique().size()
    ),
    "let p = 12d10 in max(k * (count(p, k) >= 2) for k in 1..10)": (
        lambda: d(10).pool(12).keep_counts(">=", 2).highest(1).sum()
    ),
    "let p = 10d10 in max(count(p, k) * 100 + k for k in 1..10)": (
        lambda: d(10).pool(10).largest_count_and_outcome().map(lambda n, k: 100 * n + k)
    ),
    "let p = 12d10 in count(p, highest(p))": (
        lambda: d(10).pool(12).highest_outcome_and_count().marginals[1]
    ),
    "let p = 6 of 4d6dl1 in sum((k - 10) // 2 for k in p)": (
        lambda: 6 @ ((d(6).highest(4, 3) - 10) // 2)
    ),
    "let a = 6d6 in let b = 4d6 in sum(max(0, count(a, k) - count(b, k)) for k in 1..6)": (
        lambda: (d(6).pool(6) - d(6).pool(4)).size()
    ),
    "let a = 8d6 in let b = 6d6 in sum(k > highest(b) for k in a)": (
        lambda: d(6).pool(8).versus_all(">", d(6).pool(6)).size()
    ),
    "let p = join(5 of ability[d8], 5 of difficulty[d8]) in"
    " p.success - p.failure > 0 and p.edge - p.threat >= 2": lambda: symbols(5),
    "let p = join(3d6, 3d8, 2d10, 2d12) in highest([k for k in p if k > 1], 2)": (
        lambda: Pool({d(6): 3, d(8): 3, d(10): 2, d(12): 2}).drop_outcomes([1]).highest(2).sum()
    ),
    "let p = 6d10 in let q = 6d10 in pairs_won(p, q) - count(p, 1)": (
        lambda: pairs_and_ones(d(10).pool(6), d(10).pool(6)).map(lambda won, ones: won - ones)
    ),
    "let p = 6d6!! in if count(p, 1) > 3 then 0 else p": lambda: glitched(6),
    # Decks.
    "largest_set(draw(13, 1..13, copies=4))": lambda: cards(13).largest_count(),
    "highest(draw(10, 1..13, copies=4), 5)": lambda: cards(10).highest(5).sum(),
    "draw(13, 1..13, copies=4)": lambda: cards(13).sum(),
    "let h = draw(7, 1..13, copies=4) in largest_set(h) >= 3 or longest_run(h) >= 5": (
        lambda: sets_and_runs(cards(7))
    ),
    "dealer(0, [min(10, k // 4 + 1) for k in 0..51])": (
        lambda: dealer(0, tuple(min(10, k // 4 + 1) for k in range(52)))
    ),
    # Chains.
    "mean(uses(20))": lambda: uses(20),
    "challenge(0, 0)": challenge,
    "ruin(20)": ruin,
    "mean(blows(100))": lambda: blows(100),
    "duel(12, 12)": lambda: duel(12),
    "siege(12, 12)": lambda: siege(12),
    "yacht(0, 3)": yacht,
    "battle(10, 12)": lambda: battle(10, 12),
    "extended(12, 20)": lambda: extended(12, 20),
    "maze(4, 5)": maze,
}
