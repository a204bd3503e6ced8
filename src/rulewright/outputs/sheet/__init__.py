"""Character sheets: their fields, calculations and layout, for both print and the web."""
