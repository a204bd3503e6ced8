"""Turns JSON lists of monsters, spells or items into tables that `entries` prints.

`records` finds the lists. `foundry` and `five_etools` give a record the shape of the 5e SRD's,
`fifth_edition` arranges that as a stat block or a spell, and `cell_writer` writes each value as
text. Each takes the fields that it uses out of the record, so what is left is printed or reported.
"""
