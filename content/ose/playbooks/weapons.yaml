sections:
  - title: Weapons
    note: A critical hit deals the maximum, plus a roll
    fields:
      weapons:
        kind: rows
        count: 4
        fields:
          weapon: {width: 40%}
          missile: tick
          magic: {range: -3..5, default: 0}
          to_hit:
            format: bonus
            value: attack + magic + (if missile then dex_modifier else str_modifier)
            roll: d20 + to_hit
          damage: line
  - title: Notes
    fields:
      notes: notes
