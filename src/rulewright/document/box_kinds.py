"""The kinds of box: ours, the names that GitHub and Obsidian give them, and a book's own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from rulewright.diagnostics import Text
from rulewright.project.own_boxes import OwnBox, box_name

BOXES = {
    "example": "",
    "note": "abstract summary tldr info todo question help faq important",
    "tip": "hint success check done",
    "warning": "caution attention danger error bug failure fail missing",
    "read-aloud": "readaloud read_aloud quote cite",
    "ruling": "",
    "sidebar": "",
    "stat-block": "statblock stat_block",
    "gm": "gm-only gm_only gmonly secret dm dm-only",
}
DEVICES = {"pull-quote": "pullquote", "steps": "", "big-number": "", "formula": ""}
"""These are typed as boxes are, and have layouts of their own."""
LAYOUTS = ("wide", "side-by-side", "keep")

_UNTITLED = ("read-aloud", "readaloud", "quote", "cite", "sidebar", "stat-block", "statblock")
_KIND_BY_NAME = {
    name: kind for kind, names in (BOXES | DEVICES).items() for name in (kind, *names.split())
}


@dataclass(frozen=True)
class BoxKinds:
    """What each name means in one book."""

    own: Mapping[str, str] = field(default_factory=dict)
    """For each of the book's own kinds, the one of ours that it is like."""
    titles: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, boxes: Mapping[Text, OwnBox], labels: Mapping[str, str]) -> BoxKinds:
        titles = dict.fromkeys(_UNTITLED, "") | {
            name.removeprefix("box_").replace("_", "-"): text
            for name, text in labels.items()
            if name.startswith("box_")
        }
        own = {}
        for typed, box in boxes.items():
            name = box_name(typed)
            ours = _KIND_BY_NAME.get(name, "")
            own[name] = box.like or (ours if ours in BOXES else "note")
            if box.title is not None:
                titles[name] = str(box.title)
        return cls(own, titles)

    @property
    def names(self) -> list[str]:
        return [*self.own, *BOXES, *DEVICES]

    def kind(self, name: str) -> str | None:
        """One of `BOXES` or `DEVICES`."""
        return self.own.get(box_name(name)) or _KIND_BY_NAME.get(box_name(name))

    def is_layout(self, name: str) -> bool:
        return name.lower() in LAYOUTS and name.lower() not in self.own

    def classes(self, name: str) -> str:
        kind = self.kind(name) or "note"
        own = f" kind-{box_name(name)}" if box_name(name) in self.own else ""
        return f"device {kind}" if kind in DEVICES else f"box {kind}{own}"

    def title(self, name: str) -> str:
        """For a box that is given none."""
        usual = "" if self.kind(name) in DEVICES else name.capitalize()
        return self.titles.get(name.lower(), usual)

    @property
    def has_own_hidden_kind(self) -> bool:
        return "gm" in self.own.values()


def is_misspelt_kind(name: str) -> bool:
    """Whether it is a slip for one of our kinds that everyone may see."""
    public = [known for known, kind in _KIND_BY_NAME.items() if kind != "gm"]
    return bool(get_close_matches(name.lower(), [*public, *LAYOUTS], n=1, cutoff=0.8))
