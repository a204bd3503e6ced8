# A field with a `value` is calculated, in the PDF and on the web, from the fields that it names.
sections:
  - fields:
      name: {label: Delver, width: 2/3}
      calling: line
  - title: Traits
    fields:
      might: {kind: box, range: -1..3}
      wits: {kind: box, range: -1..3}
      grace: {kind: box, range: -1..3}
      pack: {kind: box, label: Can carry, value: pack_size + might}
  - title: Gear
    width: 1/2
    fields:
      gear: {kind: lines, count: 10}
  - {table: check_odds, width: 1/2}
  - title: Notes
    fields:
      notes: notes
