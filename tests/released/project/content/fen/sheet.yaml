pages: 1
note: Meet {{ value("target") }} to succeed
sections:
  - fields:
      name: {label: Character name, width: 1/2}
      class: {choices: attack_dice.columns}
      level: {kind: line, range: attack_dice}
  - title: Combat
    width: 1/2
    fields:
      might: {range: 1-6}
      attack:
        value: attack_dice[level][class]
      defence: {value: 10 + might}
      odds: {value: chance(2d6 + attack >= target)}
      torches: {kind: track, count: 3}
  - title: Weapons
    width: 1/2
    fields:
      arms:
        kind: rows
        count: 2
        fields:
          weapon: line
          magic: {range: -1..3, default: 0}
          total: {value: attack + magic, format: bonus}
  - title: Gear
    fields:
      gear: {kind: lines, count: 3}
      notes: notes
