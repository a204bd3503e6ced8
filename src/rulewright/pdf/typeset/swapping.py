"""Stands a function of ours in for a library's."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def replaced(module: Any, name: str, stand_in: Any) -> Iterator[None]:
    """Only for the length of our own call: the program that imports us may use the library too."""
    original = getattr(module, name)
    setattr(module, name, stand_in)
    try:
        yield
    finally:
        setattr(module, name, original)
