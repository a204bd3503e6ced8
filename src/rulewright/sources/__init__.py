"""The one door for reading files: confined to the project, recorded, and with positions."""
