"""Character sheets: their fields, calculations and arrangement, for any medium."""
