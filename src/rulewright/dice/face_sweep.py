"""Counts the ways that a pool can roll, by assigning its dice to each face from the top down."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import comb, prod

from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import Budget, check_size, product_cost
from rulewright.dice.questions import descending
from rulewright.dice.tail import Outcome

Group = tuple[Distribution, int]
DiceLeft = tuple[int, ...]
"""How many dice of each group have not been assigned a face yet."""
Choice = tuple[int, DiceLeft | None, int]


class FaceSweep:
    """Goes through a pool's faces from the highest down, deciding how many dice show each.

    It ends when the highest `stop` dice have faces, since the others are not kept.
    """

    def __init__(self, groups: Sequence[Group], stop: int, budget: Budget) -> None:
        self.counts = tuple(count for _, count in groups)
        self.size = sum(self.counts)
        self.bits = sum((die.total - 1).bit_length() * count for die, count in groups)
        self.cost = product_cost(self.bits // 2, self.bits // 2)
        check_size(1, self.bits)
        budget.spend(sum(len(die) for die, _ in groups) * (30 + 10 * len(groups)))
        dice = [dict(die.weighted()) for die, _ in groups]
        self.all_faces = descending(list({face: None for die in dice for face in die}))
        self._weights = [[die.get(face, 0) for die in dice] for face in self.all_faces]
        self._merged_groups = _merged_groups(self._weights)
        self.stop, self._budget = stop, budget
        self._lower = [die.total for die, _ in groups]
        self._at = 0
        self._only_group: int | None = None

    @property
    def state_count(self) -> int:
        """Roughly how many states the sweep goes through."""
        state_count, begun = 0, set[int]()
        for weights, merged in zip(self._weights, self._merged_groups, strict=True):
            begun.update(group for group, weight in enumerate(weights) if weight)
            counts = dict.fromkeys((merged[group] for group in begun), 0)
            for group in begun:
                counts[merged[group]] += self.counts[group]
            every = prod(count + 1 for count in counts.values())
            state_count += min(every, comb(self.stop - 1 + len(counts), len(counts)))
        return state_count

    def faces(self) -> Iterator[Outcome]:
        """Each face, highest first. `transitions` is about the face that was yielded last."""
        before = list(range(len(self.counts)))
        for at, face in enumerate(self.all_faces):
            merged, here = self._merged_groups[at], self._weights[at]
            showing = [group for group in set(before) if here[group]]
            is_simple = merged == before and len(showing) == 1
            self._at, self._only_group, before = at, showing[0] if is_simple else None, merged
            self._lower = [a - b for a, b in zip(self._lower, self._weights[at], strict=True)]
            yield face

    def transitions(self, left: DiceLeft) -> list[Choice]:
        """Each choice for the current face: the dice that show it, those left, and the ways.

        The dice left are `None` if the choice ends the sweep.
        """
        wanted = self.stop - self.size + sum(left)
        if self._only_group is not None:
            return self._of_one_group(left, self._only_group, wanted)
        # The choices that do not end the sweep, as (dice taken, dice left, ways to roll those
        # taken, ways to roll those left).
        short = [(0, (0,) * len(left), 1, 1)]
        every = 1
        for count, here, lower, merged_into in zip(
            left, self._weights[self._at], self._lower, self._merged_groups[self._at], strict=True
        ):
            if not count:
                continue
            every *= (here + lower) ** count
            takes = range(0 if lower else count, min(count + 1, wanted) if here else 1)
            self._budget.spend((1 + len(short)) * len(takes) * (8 + len(left) + 4 * self.cost))
            choices = [(n, comb(count, n) * here**n, lower ** (count - n)) for n in takes]
            short = [
                (taken + n, _with_added(rest, merged_into, count - n), ways * part, later * others)
                for taken, rest, ways, later in short
                for n, part, others in choices
                if taken + n < wanted
            ]
        found: dict[tuple[int, DiceLeft | None], int] = {}
        for taken, rest, ways, later in short:
            found[taken, rest] = found.get((taken, rest), 0) + ways
            every -= ways * later
        if every:
            found[wanted, None] = every
        return [(taken, rest, ways) for (taken, rest), ways in found.items()]

    def _of_one_group(self, left: DiceLeft, group: int, wanted: int) -> list[Choice]:
        """The choices for a face that only one group can show."""
        here, lower, ways = self._weights[self._at][group], self._lower[group], self._ways
        head, count, tail = left[:group], left[group], left[group + 1 :]
        short = self._short_choices(count, min(wanted, count + 1), here, lower)
        choices: list[Choice] = [(n, (*head, count - n, *tail), part) for n, part in short]
        if wanted > count:
            return choices
        if wanted == count:
            ending = ways(here, count)
        else:
            ending = ways(here + lower, count)
            ending -= sum([part * ways(lower, count - n) for n, part in short])
        if head or tail:
            ending *= prod(map(pow, self._lower, (*head, 0, *tail)))
        return [*choices, (wanted, None, ending)] if ending else choices

    def _ways(self, faces: int, count: int) -> int:
        """The ways for `count` dice to fall on faces of this total weight."""
        return int(faces**count)

    def _short_choices(
        self, count: int, below: int, here: int, lower: int
    ) -> list[tuple[int, int]]:
        """The ways for each number under `below`, out of `count` dice, to show the face."""
        takes = range(0 if lower else count, below)
        self._budget.spend(10 + len(takes) * (8 + 4 * self.cost))
        return [(n, comb(count, n) * here**n) for n in takes]


class DealSweep(FaceSweep):
    """The same for cards, which are not put back. The one group's die is the deck's make-up."""

    def __init__(self, group: Group, deck: int, stop: int, budget: Budget) -> None:
        super().__init__([group], stop, budget)
        copies = deck // group[0].total
        self._weights, self._lower = [[weight * copies] for (weight,) in self._weights], [deck]
        self.bits = min(deck, self.size * deck.bit_length())
        self.cost = product_cost(self.bits // 2, self.bits // 2)
        check_size(1, self.bits)

    def _ways(self, faces: int, count: int) -> int:
        return comb(faces, count)

    def _short_choices(
        self, count: int, below: int, here: int, lower: int
    ) -> list[tuple[int, int]]:
        takes = range(max(0, count - lower), min(here + 1, below))
        self._budget.spend(len(takes) * (4 + count * self.cost))
        return [(n, comb(here, n)) for n in takes]


def _with_added(left: DiceLeft, group: int, count: int) -> DiceLeft:
    return (*left[:group], left[group] + count, *left[group + 1 :])


def _merged_groups(weights: Sequence[Sequence[int]]) -> list[list[int]]:
    """For each face and group, the first group whose lower faces are the same.

    A d8 that shows less than 7 is a d6. Merging such groups lets a mixed pool have hardly more
    states than a plain one.
    """
    merged = [[0] * len(weights[0])]
    for here in weights[:0:-1]:
        first: dict[tuple[int, int], int] = {}
        kinds = enumerate(zip(merged[-1], here, strict=True))
        merged.append([first.setdefault(kind, group) for group, kind in kinds])
    return merged[::-1]
