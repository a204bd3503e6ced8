"""A book's own kinds of box, which `book.yaml` lists under `boxes`."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import AfterValidator

from rulewright.diagnostics import Text, fault
from rulewright.project.theme_file import Colour
from rulewright.sources.gm_marks import GM_WORD, is_gm_title, suggests_gm
from rulewright.sources.schema import Model

Likeness = Literal[
    "note", "example", "tip", "warning", "read-aloud", "ruling", "sidebar", "stat-block", "gm"
]


class OwnBox(Model):
    title: Text | None = None
    """For a box that is given none; `""` for no title. The kind's name, unless set."""
    like: Likeness | None = None
    """The kind whose look it has; `note` unless set. One like `gm` is hidden from players."""
    colour: Colour | None = None
    """In place of the theme's. It is darkened where it would be hard to read."""


def box_name(typed: str) -> str:
    """A kind's name as it is compared, and as it stands in a CSS class."""
    return typed.lower().replace(" ", "-")


def _checked(boxes: dict[Text, OwnBox]) -> dict[Text, OwnBox]:
    seen: set[str] = set()
    for name, box in boxes.items():
        if not re.fullmatch(r"[^\W\d][\w-]*", name):
            hint = "use letters, digits and `-`, and start with a letter"
            raise fault(f"`{name}` cannot name a kind of box", name.span, hint)
        if box_name(name) in seen:
            raise fault(f"there are two kinds of box `{name}`", name.span, "rename one")
        seen.add(box_name(name))
        _check_secrecy(name, box)
    return boxes


def _check_secrecy(name: Text, box: OwnBox) -> None:
    """A kind is hidden exactly if its name says so, as the checks for mistyped boxes assume."""
    if box.like == "gm":
        if not re.match(GM_WORD, name, re.IGNORECASE):
            message = "the name of a kind that is hidden must start with `gm-` or `secret-`"
            raise fault(message, name.span, f"call it `gm-{name}`")
    elif suggests_gm(name) or is_gm_title(box.title or ""):
        hint = (
            "to hide it, give it `like: gm` and a name that starts with `gm-`; "
            "to print it for all, give it another name or title"
        )
        raise fault(f"the kind `{name}` sounds hidden, but players would read it", name.span, hint)


OwnBoxes = Annotated[dict[Text, OwnBox], AfterValidator(_checked)]
