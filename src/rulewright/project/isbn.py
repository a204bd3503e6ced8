"""The ISBN in `book.yaml`."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import AfterValidator


def _checked(typed: str) -> str:
    """As thirteen digits, with the author's own hyphens."""
    from stdnum import exceptions, isbn

    number = re.sub(r"(?i)^\s*ISBN(-1[03]\b)?:?", "", typed).strip()
    try:
        isbn.validate(number)
    except exceptions.InvalidChecksum:
        hint = "a digit is mistyped, or two are swapped: copy the number again"
        raise ValueError(f"the check digit of the ISBN `{number}` is wrong", hint) from None
    except exceptions.ValidationError:
        hint = "write its 13 digits, such as `978-0-306-40615-7`"
        raise ValueError(f"`{typed}` is not an ISBN", hint) from None
    return isbn.to_isbn13(re.sub(r"\W+", "-", number))


Isbn = Annotated[str, AfterValidator(_checked)]
