"""The wording of each thing that a Word import leaves out or changes."""

from rulewright.importers.omissions import Omission

_PASTE = "to keep one, paste it into the document as a PNG picture"

HIDDEN = Omission("hidden text was left out", "to give it to the GM, type it in a `> [!gm]` box")
INVISIBLE = Omission(
    "text in the colour of its ground was left out", "to print it, give it a colour that shows"
)
DELETED = Omission("tracked changes were accepted, so deleted text was left out")
COMMENTS = Omission("comments were left out")
PAGE_FURNITURE = Omission("headers and footers were left out; the theme prints its own")
CONTENTS = Omission("the table of contents or index was left out; the book makes its own")
PAGE_NUMBERS = Omission("a field's page number was left out")
TYPED_NUMBERS = Omission(
    "a page or note is named by its number in Word, which may now be wrong",
    'write `{{ ref("Heading") }}`, which prints the right page',
)
PROMPTS = Omission("the prompt of an empty form field was left out")
SYMBOLS = Omission("a symbol with no known Unicode character was left out", "type another there")
EQUATIONS = Omission("an equation was written on one line", "check that it reads as it should")
FILE_LINKS = Omission("a link to a file was kept as plain text")
EMBEDDED_FILES = Omission("an embedded file was left out", "open it in Word, and paste its text in")
SHAPES = Omission("a drawn shape was left out")
COVERED_PICTURES = Omission(
    "a picture was left out, since a drawn shape may hide part of it",
    "delete the shape, or paste the two into the document as one PNG picture",
)
CHARTS = Omission("a chart was left out", _PASTE)
LINKED_PICTURES = Omission("a picture that is not stored in the file was left out", _PASTE)
UNREADABLE_PICTURES = Omission(
    "a picture in a format such as EMF, or damaged, was left out", _PASTE
)
SHAPED_PICTURES = Omission("a picture that is cropped to a shape was left out", _PASTE)
GM_BOXES = Omission("text that is labelled for the GM prints only in a variant with `gm: true`")
GM_MARKS = Omission(
    "a mark that hides nothing in Word is printed as text", "to hide text, use a `> [!gm]` box"
)
