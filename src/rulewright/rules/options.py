"""Options: the variants and rulings that `--set` changes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.diagnostics import BookError, Report, Span, Text, did_you_mean, fault
from rulewright.formula.ambiguity import two_readings
from rulewright.formula.definitions import Mechanic
from rulewright.formula.engine import Engine
from rulewright.formula.parse import parse, parse_mechanic
from rulewright.rules.ambiguous_cells import about_dice, refuse_open_marks
from rulewright.rules.numerals import parse_number
from rulewright.rules.spec import OptionSpec, expand

_TRUTH = {"true": 1, "false": 0}
_SWITCHES = _TRUTH | {"yes": 1, "no": 0, "on": 1, "off": 0, "1": 1, "0": 0}


@dataclass(frozen=True)
class Option:
    name: str
    default: Fraction | str
    value: Fraction | str
    text: str
    """The current value, as it was typed."""
    choices: tuple[str, ...] = ()
    help: str = ""
    is_switch: bool = False
    is_dice: bool = False
    decimal_mark: str = "."
    """The decimal mark of the book's language."""
    span: Span | None = None
    """Where the default was typed."""

    @property
    def mechanic(self) -> Mechanic:
        """An option of dice as a mechanic, so that each use rolls it again."""
        return parse_mechanic(self.name, self.text)

    @property
    def values(self) -> list[Fraction | str]:
        """The value of each choice."""
        return [_value_of(choice) for choice in self.choices]

    def set_to(self, typed: str) -> Option:
        """The option with another value. An invalid one raises an error that has no span."""
        value = _value_of(typed)
        refuse_open_marks(typed, self.decimal_mark)
        if self.is_switch:
            if typed.lower() not in _SWITCHES:
                raise fault(f"`{self.name}` cannot be `{typed}`", hint="write `true` or `false`")
            is_on = _SWITCHES[typed.lower()]
            return replace(self, value=Fraction(is_on), text="true" if is_on else "false")
        if self.choices:
            exact = [choice for choice in self.choices if _value_of(choice) == value]
            alike = exact or [c for c in self.choices if c.casefold() == typed.casefold()]
            if not alike:
                hint = "choose from " + ", ".join(f"`{choice}`" for choice in self.choices)
                raise fault(f"`{self.name}` cannot be `{typed}`", hint=hint)
            return replace(self, value=_value_of(alike[0]), text=alike[0])
        if self.is_dice:
            _check_dice(typed)
        if self.is_dice or isinstance(self.default, str):
            return replace(self, value=str(typed), text=str(typed))
        if isinstance(value, str):
            raise fault(f"`{self.name}` takes a number, not `{typed}`")
        return replace(self, value=value, text=str(typed))


def _check_dice(typed: str) -> None:
    if about_dice(typed):
        hint = (
            "for a roll, write its dice, as in `2d6` or `d4 + d4`; for arithmetic, use brackets: "
        )
        span = typed.span if isinstance(typed, Text) else None
        raise BookError(two_readings(f"`{typed}`", span, hint + "`(1 - 8)`, `(d4 / d4)`"))
    if faults := Engine().check(parse(typed)):
        raise BookError(*faults)


def _value_of(typed: str) -> Fraction | str:
    if typed.lower() in _TRUTH:
        return Fraction(_TRUTH[typed.lower()])
    number = parse_number(typed)
    return str(typed) if number is None else number


def read_option(name: Text, node: object, report: Report, decimal_mark: str) -> Option:
    spec = expand(OptionSpec, node, "default", report)
    if not spec.default:
        raise fault(f"the option `{name}` has no default", name.span, "add `default: …`")
    for typed in (spec.default, *spec.choices):
        refuse_open_marks(typed, decimal_mark)
    default = _value_of(spec.default)
    is_switch = all(typed.lower() in _TRUTH for typed in (spec.default, *spec.choices))
    choices = ("true", "false") if is_switch else tuple(map(str, spec.choices))
    if choices and default not in map(_value_of, choices):
        message = f"the default `{spec.default}` is not one of the choices"
        raise fault(message, spec.default.span, did_you_mean(spec.default, choices))
    for typed in (spec.default, *spec.choices) if spec.type else ():
        _check_dice(typed)
    text, help = str(spec.default), str(spec.help or "")
    option = Option(str(name), default, default, text, choices, help, is_switch)
    option = replace(option, span=spec.default.span)
    return replace(option, is_dice=bool(spec.type), decimal_mark=decimal_mark)
