"""Opens a CSV, TSV or XLSX file."""

from __future__ import annotations

from pathlib import PurePosixPath

from rulewright.diagnostics import Span, Text, did_you_mean, fault
from rulewright.sources.delimited import read_delimited
from rulewright.sources.files import MAX_TEXT_BYTES, Files
from rulewright.sources.workbook import read_workbook
from rulewright.sources.worksheet import Worksheet

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
SPREADSHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
UNREADABLE_SUFFIXES = (".xls", ".ods", ".numbers")
SAVE_AS = "save it as .xlsx or .csv"


def read_spreadsheet(
    files: Files,
    path: str,
    span: Span | None = None,
    *,
    sheet: Text | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal_mark: str = ".",
) -> list[Worksheet]:
    """The file's worksheets, or just `sheet`. A CSV or TSV file is one, named after the file."""
    file = PurePosixPath(path)
    suffix = file.suffix.lower()
    if suffix in UNREADABLE_SUFFIXES:
        raise fault(f"cannot read `{suffix}` files", span or Span(path), SAVE_AS)
    if suffix not in WORKBOOK_SUFFIXES:
        if sheet:
            raise fault(f"`{file.name}` has no worksheets", sheet.span, "remove `sheet`")
        text = files.read_text(path, span, encoding or "utf-8")
        if delimiter == "tab" or (not delimiter and suffix == ".tsv" and "\t" in text):
            delimiter = "\t"
        return [read_delimited(text, file.stem, delimiter)]
    sheets = read_workbook(files.read_bytes(path, span, MAX_TEXT_BYTES), path, sheet, decimal_mark)
    if sheet is None:
        if not sheets:
            raise fault("this workbook is empty", Span(path), "start it with a row of headings")
        return sheets
    if named := [found for found in sheets if found.name.strip().casefold() == sheet.casefold()]:
        return named
    hint = did_you_mean(sheet, [found.name for found in sheets])
    raise fault(f"`{file.name}` has no worksheet `{sheet}`", sheet.span, hint)
