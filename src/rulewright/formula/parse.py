"""Parses a formula into a syntax tree, and explains each syntax error in plain words."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.diagnostics import BookError, Text, fault
from rulewright.formula.ambiguity import refuse_ambiguities
from rulewright.formula.definitions import Mechanic, Parameter
from rulewright.formula.lexical import after_dice_hint, name_problem, touching_fault
from rulewright.formula.signatures import FUNCTIONS, YIELDING_FUNCTIONS
from rulewright.formula.syntax import Formula, free_names

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_LENGTH = 20_000

# What people type for something that the language spells another way. Each pattern is tried on
# the text from the fault onwards.
_COMMON_MISTAKES = (
    (r"=[<>]", "write `>=` or `<=`"),
    (r"=", "write `==` to compare"),
    (r"%", "for what is left after dividing, write `remainder(a, b)`"),
    (r"&|\|", "write `and` or `or`"),
    (r"[\"'“‘]", "close the label with a matching quote"),
    (r"\{", "inside a formula, write names without braces"),
    (r"[xX]\s*[0-9]", "write `*` to multiply"),
    (r"[dD][0-9%(]", "for a computed number of dice, write `n of d6`"),
    (r"[wWkK][0-9]", "a formula spells dice with `d`, as in `2d6`; to keep three, `4d6kh3`"),
    (r"!", "`!` follows a die, as in `d6!`; see also `explode(…)` and `not`"),
    (r"in\s+-?[0-9]", "to test for a range, write `9 <= x <= 12`"),
    (r"\^|\*", "there are no powers; multiply instead"),
)
_CLOSERS = {"THEN": "then", "ELSE": "else", "CLOSE": ")", "CLOSE_LIST": "]", "IN": "in"}


def parse(text: str) -> Formula:
    from rulewright.formula.tree_builder import TreeBuilder

    placed = _placed(text)
    formula = Formula(placed, TreeBuilder(placed).node(_read(placed)))
    refuse_ambiguities(formula)
    return formula


def parse_mechanic(head: str, body: str) -> Mechanic:
    """`head` is a name, with or without parameters: `strike(weapon as roll, bonus=0)`."""
    from rulewright.formula.tree_builder import TreeBuilder

    head = _placed(head)
    name = head.with_value(head.partition("(")[0].strip())
    check_name(name)
    parameters: list[Parameter] = []
    if "(" in head:
        if name in FUNCTIONS.keys() - YIELDING_FUNCTIONS or name in ("d", "D"):
            raise fault(f"`{name}` is a built-in function", name.span, "choose another name")
        for word, parameter in TreeBuilder(head).parameters(_read(head)):
            span = head.span_at(word.start)
            if any(other.name == parameter.name for other in parameters):
                raise fault(f"`{name}` has two parameters called `{parameter.name}`", span)
            if parameter.default and free_names(parameter.default):
                raise fault(f"the default of `{parameter.name}` cannot use a name", span)
            parameters.append(parameter)
    return Mechanic(name, tuple(parameters), parse(body), head)


def check_name(name: str) -> None:
    """Refuse a name that a formula could not refer to."""
    if problem := name_problem(name):
        raise fault(problem[0], _placed(name).span, problem[1])


def _placed(text: str) -> Text:
    return text if isinstance(text, Text) else Text.whole(text, "<formula>")


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark(Path(__file__).with_name("grammar.lark").read_text("utf-8"), parser="lalr")


# When the rules are loaded again after an edit, nearly every formula is the same.
@lru_cache(maxsize=2048)
def _tree_of(text: str) -> Tree[Token]:
    return _parser().parse(text)


def _read(text: Text) -> Tree[Token]:
    from lark import UnexpectedInput

    if not text.strip():
        raise fault("the formula is empty", text.span)
    if len(text) > MAX_LENGTH:
        message = f"the formula is longer than the limit of {MAX_LENGTH:,} characters"
        raise fault(message, text.span, "split it into mechanics")
    try:
        return _tree_of(str(text))
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        at_end = token is not None and token.type == "$END"
        accepted = getattr(error, "accepts", None) or getattr(error, "allowed", None) or set()
        offset = len(text) if at_end else error.pos_in_stream or 0
        raise _syntax_fault(text, offset, token, accepted) from None


def _syntax_fault(text: Text, offset: int, word: str | None, accepted: set[str]) -> BookError:
    before, rest = text[:offset], text[offset:]
    closer = next((word for kind, word in _CLOSERS.items() if kind in accepted), None)
    hint = "a value is missing" if "NUMBER" in accepted else closer and f"expected `{closer}`"
    if not rest:
        return fault("the formula ends too soon", text.span_at(len(text.rstrip()) - 1), hint)
    if before.endswith("!") and (touching := touching_fault(text, offset)):
        return touching
    if named := re.search(r"\b(?:let|for)\s+$", before) and name_problem(word or ""):
        return fault(named[0], text.span_at(offset), named[1])
    # A die with an unknown suffix is read as a number and then a name.
    if before[-1:].isdigit() and re.match(r"d[0-9%f]", rest, re.IGNORECASE):
        hint = after_dice_hint(rest)
    elif rest[0] == "[" and re.search(r"\.[^\W\d]\w*$", before):
        hint = "the key comes before the column: `table[key].column`"
    else:
        hint = next(
            (advice for pattern, advice in _COMMON_MISTAKES if re.match(pattern, rest)), hint
        )
    if not hint and "SIGN" in accepted and rest[0] not in ")],":
        hint = "an operator such as `+` may be missing before it"
    return fault(f"unexpected `{word or rest[0]}` in the formula", text.span_at(offset), hint)
