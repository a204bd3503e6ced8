"""What a book's files declare, before any option is set or anything computed."""

from __future__ import annotations

from dataclasses import dataclass, field

from rulewright.diagnostics import BookError, Text
from rulewright.formula.definitions import Mechanic
from rulewright.rules.options import Option
from rulewright.rules.spec import ClaimSpec, DerivedSpec
from rulewright.rules.table import Table


@dataclass(frozen=True)
class Declarations:
    options: dict[str, Option] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    mechanics: dict[str, Mechanic] = field(default_factory=dict)
    derived: dict[str, tuple[Text, DerivedSpec]] = field(default_factory=dict)
    claims: list[ClaimSpec] = field(default_factory=list)
    broken: dict[str, BookError] = field(default_factory=dict)
    """The faults of the options, tables and mechanics that could not be read."""
    broken_derived: dict[str, BookError] = field(default_factory=dict)
    contents: dict[str, str] = field(default_factory=dict)
    """The text of each definition, by its name, for `Versions`."""
    places: dict[str, str] = field(default_factory=dict)
    """The file and the lines of each definition, as a string to compare."""
