"""We rely on parts of WeasyPrint that are not public. These fail when an upgrade changes one.

Read the new source beside ours, mend what needs it, and then record the new digest.
"""

import hashlib
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from rulewright.typeset import galley as typeset
from rulewright.typeset.galley.patches import PATCHES, patched

DIGESTS = {
    "StyleFor": "dac5a1326168",
    "strut": "b57885b70dd0",
    "can_break_text": "4f3fb5ef1c23",
    "create_layout": "6587192cc0ab",
    "get_next_linebox": "67af458c2545",
    "Font": "1888854798bf",
    "split_first_line": "39ad1016863c",
    "resolve_percentages": "71673078096f",
    "table_cell_min_max_content_width": "6fdf961b91fc",
    "make_margin_boxes": "4a2d2e301eb3",
    "draw_stacking_context": "c5811b178bdf",
    "draw_inline_level": "068162a401d0",
    "draw_text": "ebaf96239c6c",
    "draw_replacedbox": "7cb1486a51be",
    "draw_background": "1c5a4893ea84",
    "draw_first_line": "1bb8eae6d88e",
    "Style": "d946aa624fd9",
    "transform": "f82ae8fee1f2",
    "Node": "b7b5478d5a39",
    "draw_table": "7aea3dfc0ddf",
    "draw_block_level": "3de9ec3ad4aa",
}
FOLLOWED = {"draw_table": "draw", "draw_block_level": "draw"}
"""Not replaced, but `layers.py` paints in the same order."""


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def function(name):
    module = FOLLOWED.get(name) or PATCHES[name][0]
    return getattr(import_module(f"weasyprint.{module}"), name)


@pytest.mark.parametrize("name", [*PATCHES, *FOLLOWED])
def test_a_function_that_we_replace_is_as_it_was(name):
    assert digest(inspect.getsource(function(name))) == DIGESTS[name]


def test_there_is_no_new_style_property():
    """One that changes how text is shaped must be added to `style_keys.py`."""
    names = import_module("weasyprint.css.properties").INITIAL_VALUES
    assert digest(" ".join(sorted(names))) == "2c937489a77f"


def test_a_patch_ends_with_our_call():
    original = function("draw_text")
    with patched(draw_text=print):
        assert function("draw_text") is print
    assert function("draw_text") is original


def test_no_other_module_patches_weasyprint():
    package = Path(typeset.__file__).parent
    users = [p.name for p in package.glob("*.py") if re.search(r"\bmonkeypatch\(", p.read_text())]
    # The package's own use spares `ctypes` a search, while WeasyPrint is imported.
    assert sorted(users) == ["__init__.py", "patches.py"]
