"""All reading of a book's files: confined to the project, recorded, and keeping positions."""
