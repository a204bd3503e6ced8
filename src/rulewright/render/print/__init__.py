"""The HTML of a handbook or a zine, one document for each part."""
