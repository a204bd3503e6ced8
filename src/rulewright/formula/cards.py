"""Compiles `draw`, and `pool.column` for a pool of table rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from rulewright.diagnostics import BookError, counted, fault
from rulewright.dice.distribution import Distribution, as_distribution, mix
from rulewright.dice.limits import MAX_OUTCOMES, too_costly
from rulewright.dice.pools import Pool
from rulewright.dice.sums import check_count
from rulewright.dice.tail import Outcome
from rulewright.formula import rolling, syntax
from rulewright.formula.ambiguity import two_readings
from rulewright.formula.binders import each_way
from rulewright.formula.branches import for_each, for_each_pool
from rulewright.formula.compiler import Compiler
from rulewright.formula.definitions import LookupTable
from rulewright.formula.lookups import column_value
from rulewright.formula.rows import RowFace
from rulewright.formula.signatures import arguments
from rulewright.formula.syntax import Call, Name
from rulewright.formula.values import Mode, Names, Rolled, Step, Undecided, has_tail, total, whole

_NAMES_FOR_COPIES = ("copies", "count", "quantity", "qty")

Deck = dict[Outcome, int]
"""How many there are of each card."""


def draw(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given, memo = arguments(call), compiler.memo
    cards, source = compiler.number(given["cards"]), given["deck"]
    copies = compiler.number(given["copies"]) if "copies" in given else lambda _: None
    table = compiler.runtime.definitions.table_of(source, compiler.scope)
    lists = (lambda _: [(1, ())]) if table else compiler.compile(source, Mode.POOL)

    def deal(names: Names, entries: Any) -> Any:
        if table and isinstance(source, Name):
            deck = _table_deck(compiler, source.name, table, copies(names), mode)
        else:
            deck = _list_deck(entries, copies(names))
        memo.budget.spend(50 + 30 * len(deck))
        return for_each(
            cards(names), lambda many: rolling.result(_dealt(deck, many), mode, memo), mode, memo
        )

    return lambda names: for_each_pool(lists(names), partial(deal, names), mode, memo)


def _dealt(deck: Deck, many: Any) -> Pool:
    size, many = sum(deck.values()), whole(many, "the number of cards")
    if size > MAX_OUTCOMES:
        raise too_costly(f"the deck has more than the limit of {MAX_OUTCOMES:,} cards")
    if many > size:
        message = f"{counted(many, 'card')} cannot be drawn from a deck of {size}"
        raise fault(message, hint="draw fewer, or give the deck more `copies`")
    if many <= 0:
        return Pool.of([])
    check_count(many)
    return Pool(((Distribution(dict(deck)), many),), 0, many, deck=size if many > 1 else 0)


def _list_deck(entries: Any, copies: Any) -> Deck:
    if type(entries) is not tuple:
        hint = "write a range such as `1..13`, a list or a table; "
        hint += "to draw from rolled dice, `[k for k in p]`"
        raise fault("`draw` needs a deck to draw from", hint=hint)
    if has_tail(entries):
        raise Undecided(settles=False)
    each = 1 if copies is None else whole(copies, "`copies`", 0)
    cards = map(total, entries) if tuple in map(type, entries) else entries
    return {card: each * n for card, n in Counter(cards).items() if each}


def _table_deck(compiler: Compiler, name: str, table: LookupTable, copies: Any, mode: Mode) -> Deck:
    rows = [RowFace.of(name, place, key) for place, key in enumerate(table.card_keys())]
    if copies is None:
        _refuse_unstated_copies(name, table)
    if isinstance(copies, str) and copies not in table.column_names:
        raise fault(f"`{name}` has no column `{copies}`")
    has_names = all(isinstance(row.key, str) for row in rows)
    if mode is not Mode.ROWS and table.column_names[1:] and not has_names:
        hint = f"name it, as in `draw(2, {name}).{table.column_names[-1]}`"
        raise fault(f"say which column of `{name}` is meant", hint=hint)
    deck: Counter[Outcome] = Counter()
    for row in rows:
        many = column_value(compiler, row, copies) if isinstance(copies, str) else copies
        deck[row if mode is Mode.ROWS else row.key] += whole(
            1 if many is None else many, "`copies`", 0
        )
    return +deck


def _refuse_unstated_copies(name: str, table: LookupTable) -> None:
    """A table that says how common its rows are may or may not mean that for a deck."""
    once = f"for one card to a row, `draw(n, {name}, copies=1)`"
    for column in _NAMES_FOR_COPIES:
        if column in table.column_names:
            hint = f'for that many of each card, write `draw(n, {name}, copies="{column}")`; '
            raise BookError(two_readings(f"drawing from `{name}`", None, hint + once))
    if table.has_ranges():
        hint = f"for one card to a number, write `[{name}[k].column for k in {name}]` as the deck; "
        raise BookError(two_readings(f"drawing from `{name}`", None, hint + once))


def column(compiler: Compiler, node: syntax.ColumnOf, mode: Mode) -> Step:
    source, memo = compiler.compile(node.pool, Mode.ROWS), compiler.memo
    bind = each_way(compiler, mode)
    value: Callable[[Any], Any] = partial(column_value, compiler, column=node.column)

    def of_hand(hand: Any) -> Any:
        values = [value(row) for row in (hand.dice if type(hand) is Rolled else hand)]
        if Distribution not in map(type, values):
            return rolling.result(Rolled(tuple(values)), mode, memo)
        return rolling.result(Pool.of([(as_distribution(each), 1) for each in values]), mode, memo)

    def of_pool(names: Names, pool: Any) -> Any:
        if type(pool) is not Pool:
            return of_hand(pool)
        dice = [[(w, value(row)) for row, w in die.weighted()] for die, _ in pool.groups]
        if pool.deck and any(type(each) is Distribution for _, each in dice[0]):
            return bind([(1, pool)], names, of_hand)
        groups = [(mix(die, memo.budget), n) for die, (_, n) in zip(dice, pool.groups, strict=True)]
        return rolling.result(replace(Pool.of(groups), deck=pool.deck), mode, memo)

    return lambda names: for_each_pool(source(names), partial(of_pool, names), mode, memo)
