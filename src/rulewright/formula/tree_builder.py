"""Turns the parser's raw tree into syntax nodes, and dice suffixes into calls."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token, Tree

from rulewright.diagnostics import BookError, Text, fault
from rulewright.dice.numbers import Number, int_if_whole
from rulewright.formula import syntax
from rulewright.formula.ambiguity import two_readings
from rulewright.formula.definitions import Parameter
from rulewright.formula.lexical import KEYWORDS, name_problem, touching_fault
from rulewright.formula.syntax import MAX_NESTING, Call, FormulaNode, Literal, Name

MAX_DIGITS = 1_000

_PLAIN = {"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
_TRUTH = {"true": 1, "false": 0}
_DICE = re.compile(r"([0-9]*)d([0-9]+|%|f)(.*)")
_DIGIT_DICE = re.compile(r"([23468])\1{1,4}")
_REROLL = re.compile(r"(r[or]?)([<>]=?|[=≤≥]|)([0-9]+)")
_SUFFIX = re.compile(r"(!p$|!{0,2})((?:[kd][hl][0-9]*)*)(?:cs([<>=≤≥]=?)(-?[0-9]+))?")
_KEEPING = {
    "kh": ("highest", "k"),
    "kl": ("lowest", "k"),
    "dl": ("drop", "low"),
    "dh": ("drop", "high"),
}
_OF_ONE_POOL = {"max": "highest", "min": "lowest"}
_LOOP_HINT = "write `sum(e for k in a..b)`, `max(…)`, `min(…)` or `best(k in a..b, by=e)`"


def _start(token: Token) -> int:
    return token.start_pos or 0


def _end(token: Token) -> int:
    return _start(token) + len(token)


class TreeBuilder:
    """Has a method for each rule of the grammar."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._depth = 0
        if digits := re.search(rf"[0-9]{{{MAX_DIGITS + 1}}}", text):
            raise self._fault(f"a number may have at most {MAX_DIGITS:,} digits", digits.start())

    def node(self, tree: Tree[Any]) -> FormulaNode:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self._fault(f"the formula is nested more than {MAX_NESTING} deep", 0)
        built: FormulaNode = getattr(self, f"_{tree.data}")(*tree.children)
        self._depth -= 1
        return built

    def parameters(self, head: Tree[Any]) -> Iterator[tuple[Name, Parameter]]:
        """The parameters in a mechanic's head, which parses as a call whose arguments are names."""
        hint = "write `name(first, second=0, third as roll)`"
        if head.data != "call":
            raise self._fault("this is not a name with parameters", 0, hint)
        for entry in head.children[2:-1]:
            declared = entry.data == "declaration" and entry.children[1] == "roll"
            if not declared and entry.data not in ("name", "keyword"):
                token = next(entry.scan_values(lambda value: isinstance(value, Token)))
                message, advice = name_problem(token) or ("a parameter is a plain name", hint)
                raise self._fault(message, _start(token), advice)
            word: Any = entry.children[0]
            default = self.node(entry.children[1]) if entry.data == "keyword" else None
            name = self._new_name(word)
            yield Name(_start(word), _end(word), name), Parameter(name, declared, default)

    def _fault(self, message: str, offset: int, hint: str | None = None) -> BookError:
        return fault(message, self._text.span_at(offset), hint)

    def _new_name(self, word: Token) -> str:
        if problem := name_problem(word):
            raise self._fault(problem[0], _start(word), problem[1])
        return str(word)

    def _logic(self, operator: str, trees: tuple[Tree[Any], ...]) -> FormulaNode:
        operands = tuple(self.node(tree) for tree in trees)
        return syntax.Logic(operands[0].start, operands[-1].end, operator, operands)

    def _either(self, *trees: Tree[Any]) -> FormulaNode:
        return self._logic("or", trees)

    def _both(self, *trees: Tree[Any]) -> FormulaNode:
        return self._logic("and", trees)

    def _deny(self, word: Token, tree: Tree[Any]) -> FormulaNode:
        operand = self.node(tree)
        return syntax.Not(_start(word), operand.end, operand)

    def _chain(self, kind: type[syntax.Arithmetic | syntax.Compare], *parts: Any) -> FormulaNode:
        first = self.node(parts[0])
        operators = [_PLAIN.get(operator, str(operator)) for operator in parts[1::2]]
        steps = tuple(zip(operators, [self.node(tree) for tree in parts[2::2]], strict=True))
        return kind(first.start, steps[-1][1].end, first, steps)

    def _comparison(self, *parts: Any) -> FormulaNode:
        return self._chain(syntax.Compare, *parts)

    def _sum(self, *parts: Any) -> FormulaNode:
        return self._chain(syntax.Arithmetic, *parts)

    _product = _sum

    def _range(self, *trees: Tree[Any]) -> FormulaNode:
        low, high = map(self.node, trees)
        return syntax.Range(low.start, high.end, low, high)

    def _repeat(self, *trees: Tree[Any]) -> FormulaNode:
        count, roll = map(self.node, trees)
        return syntax.Of(count.start, roll.end, count, roll)

    def _sign(self, sign: Token, tree: Tree[Any]) -> FormulaNode:
        operand = self.node(tree)
        return operand if sign == "+" else syntax.Negate(_start(sign), operand.end, operand)

    def _number(self, word: Token) -> FormulaNode:
        if re.match(r"[0-9],0[0-9]{2}", self._text[max(0, _start(word) - 2) : _end(word)]):
            hint = "write 1000, not 1,000"
            raise self._fault("a comma separates arguments, not thousands", _start(word) - 1, hint)
        digits = word.removesuffix("%")
        value: Number = 0
        if not digits[-1].isascii():
            value = Fraction(unicodedata.numeric(digits[-1])).limit_denominator(10)
            digits = digits[:-1]
        value += Fraction(digits or 0)
        return Literal(
            _start(word),
            _end(word),
            int_if_whole(Fraction(value, 100 if word.endswith("%") else 1)),
        )

    def _label(self, word: Token) -> FormulaNode:
        return Literal(_start(word), _end(word), word[1:-1])

    def _name(self, word: Token) -> FormulaNode:
        if word in _TRUTH:
            return Literal(_start(word), _end(word), _TRUTH[word])
        if word in KEYWORDS:
            raise self._fault(f"a value is missing before `{word}`", _start(word))
        return Name(_start(word), _end(word), str(word))

    def _dice(self, word: Token) -> FormulaNode:
        ((count, sides, suffix),) = _DICE.findall(word.lower())
        start, end = _start(word), _end(word)
        die: FormulaNode | str = sides.upper()
        if die != "F" and not _DIGIT_DICE.fullmatch(sides):
            die = Literal(start, end, 100 if sides == "%" else int(sides))
        return self._modified(syntax.Dice(start, end, int(count or 1), die, ""), suffix)

    def _sized_dice(
        self, word: Token, sides: Tree[Any], close: Token, suffix: str = ""
    ) -> FormulaNode:
        end = _end(close) + len(suffix)
        dice = syntax.Dice(_start(word), end, int(word[:-2] or 1), self.node(sides), "")
        return self._modified(dice, suffix.lower())

    def _modified(self, dice: syntax.Dice, suffix: str) -> FormulaNode:
        start, end = dice.start, dice.end
        written = self._text[start:end]
        if suffix.endswith(("!", "!p")) and (touching := touching_fault(self._text, end)):
            raise touching
        if (reroll := _REROLL.match(suffix)) and "!" not in suffix:
            dice, suffix = self._rerolled(dice, reroll), suffix[reroll.end() :]
        parts = _SUFFIX.fullmatch(suffix)
        if not parts or suffix.count("k") + suffix.count("d") > 2:
            hint = "the order is `!!` or `ro1`, then up to two of keep and drop, then `cs`; "
            hint += "for other mixes, write `n of explode(…)` or `n of reroll(…)`"
            raise self._fault(f"cannot read the dice `{written}`", start, hint)
        explosion, keeping, comparison, target = parts.groups()
        if explosion == "!" and keeping:
            hint = f"write `{written.replace('!', '!!')}`, which adds to the same die"
            message = "dice tools disagree on what `!` means with keep or drop"
            raise self._fault(message, start, hint)
        node: FormulaNode = replace(dice, explosion=explosion)
        for kind, number in re.findall(r"([kd][hl])([0-9]*)", keeping):
            function, keyword = _KEEPING[kind]
            how_many = Literal(start, end, int(number or 1))
            node = Call(start, end, function, (node,), ((keyword, how_many),))
        if comparison:
            sign = _PLAIN.get(comparison[0], comparison)
            edge = Literal(start, end, int(target) + {">": 1, "<": -1}.get(sign, 0))
            faces = syntax.Range(
                start, end, None if "<" in sign else edge, None if ">" in sign else edge
            )
            node = Call(start, end, "count", (node, faces))
        return node

    def _rerolled(self, dice: syntax.Dice, suffix: re.Match[str]) -> syntax.Dice:
        """`2d6ro1` and `d6rr<=2`. Virtual tabletops disagree on a bare `r`, and on `<` and `>`."""
        kind, sign, face = suffix[1], _PLAIN.get(suffix[2], suffix[2]), int(suffix[3])
        written = self._text[dice.start : dice.end]

        def spelt(kind: str, sign: str, face: int) -> str:
            before, _, after = written.lower().rpartition(suffix[0])
            return f"`{written[: len(before)]}{kind}{sign}{face}{after}`"

        hints = []
        sure, once = f"{sign}=" if sign in ("<", ">") else sign, kind.ljust(2, "o")
        if kind == "r":
            hints += [f"to roll again once, write {spelt('ro', sure, face)}"]
            hints += [f"for as long as it takes, {spelt('rr', sure, face)}"]
        if sure != sign:
            hints += [f"to roll a {face} again too, write {spelt(once, sure, face)}"]
            hints += [f"to keep it, {spelt(once, sure, face + (1 if sign == '>' else -1))}"]
        if hints:
            span = self._text.span_at(dice.start)
            raise BookError(two_readings(f"`{written}`", span, "; ".join(hints)))
        ends = None if "<" in sign else face, None if ">" in sign else face
        return replace(dice, rerolled=(*ends, kind == "ro"))

    def _group(self, opening: Token, tree: Tree[Any], closing: Token) -> FormulaNode:
        return replace(self.node(tree), start=_start(opening), end=_end(closing))

    def _listing(self, *parts: Any) -> FormulaNode:
        items = tuple(self.node(tree) for tree in parts[1:-1])
        return syntax.Listing(_start(parts[0]), _end(parts[-1]), items)

    def _looped_listing(self, opening: Token, *parts: Any) -> FormulaNode:
        return self._each(_start(opening), _end(parts[-1]), "list", *parts[:-1])

    def _each(
        self, start: int, end: int, function: str, body: Any, word: Token, items: Any, *test: Any
    ) -> FormulaNode:
        name, result = self._new_name(word), self.node(body)
        condition = self.node(test[1]) if test else None
        if condition and function == "sum":
            at = result.start, result.end
            result, condition = syntax.Cases(*at, ((condition, result),), Literal(*at, 0)), None
        return syntax.Each(start, end, function, name, self.node(items), result, condition)

    def _column_of(self, tree: Tree[Any], word: Token) -> FormulaNode:
        pool = self.node(tree)
        return syntax.ColumnOf(pool.start, _end(word), pool, str(word))

    def _lookup(self, name: Token, _opening: Token, *parts: Any) -> FormulaNode:
        column: FormulaNode | None = None
        last: Any = parts[-1]
        if not isinstance(last, Token):
            parts, entries = parts[:-1], last.children
            last = entries[-1]
            dotted = Literal(_start(last), _end(last), str(last))
            column = dotted if len(entries) == 1 else self.node(entries[1])
        keys = tuple(self.node(tree) for tree in parts[:-1])
        return syntax.Lookup(_start(name), _end(last), str(name), keys, column)

    def _cases(self, word: Token, *trees: Tree[Any]) -> FormulaNode:
        branches = []
        while True:
            branches.append((self.node(trees[0]), self.node(trees[1])))
            if trees[2].data != "cases":
                otherwise = self.node(trees[2])
                return syntax.Cases(_start(word), otherwise.end, tuple(branches), otherwise)
            trees = tuple(trees[2].children[1:])

    def _let(self, word: Token, name: Token, *trees: Tree[Any]) -> FormulaNode:
        value, body = map(self.node, trees)
        return syntax.Let(_start(word), body.end, self._new_name(name), value, body)

    def _call(self, name: Token, _opening: Token, *parts: Any) -> FormulaNode:
        start, end, entries = _start(name), _end(parts[-1]), parts[:-1]
        kinds = [entry.data for entry in entries]
        if name in ("sum", "max", "min") and kinds == ["loop"]:
            return self._each(start, end, str(name), *entries[0].children)
        if name == "best" and kinds == ["choice", "keyword"] and entries[1].children[0] == "by":
            return self._each(start, end, "best", entries[1].children[1], *entries[0].children)
        if name == "best" or {"loop", "choice"} & set(kinds):
            raise self._fault(f"cannot read this use of `{name}`", start, _LOOP_HINT)
        # The `max` of one pool can only mean its highest die, never its sum.
        function = _OF_ONE_POOL.get(name, name) if len(entries) == 1 else name
        return Call(start, end, str(function), *self._arguments(entries))

    def _arguments(
        self, entries: tuple[Any, ...]
    ) -> tuple[tuple[FormulaNode, ...], tuple[tuple[str, FormulaNode], ...]]:
        plain, keywords = [], []
        for entry in entries:
            if entry.data == "declaration":
                message = "`as roll` belongs where the mechanic is defined"
                raise self._fault(message, _start(entry.children[0]))
            if entry.data == "keyword":
                keywords.append((str(entry.children[0]), self.node(entry.children[1])))
                continue
            plain.append(self.node(entry))
            if keywords:
                message = "an argument without a name cannot follow one with a name"
                raise self._fault(message, plain[-1].start)
        return tuple(plain), tuple(keywords)
