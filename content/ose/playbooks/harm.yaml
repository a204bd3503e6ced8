# Every playbook's last column.
sections:
  - title: Harm
    fields:
      max_hp: {label: Max HP, range: 1-200}
      hp: {label: Now, range: -200..200}
      bloodied_mark: {label: Bloodied at, value: bloodied_at(max_hp)}
      bloodied: {kind: move, value: hp <= bloodied_at(max_hp)}
      injured:
        kind: move
        note: "{{ injured_hp }} hp or fewer"
        value: hp <= injured_hp and hp < max_hp
      wound: {label: Wound location}
  - title: Clocks
    fields:
      unaided: {kind: clock, count: 10, label: Rounds unaided}
      turns: {kind: clock, count: 6}
  - title: Gear
    fields:
      gear: {kind: slots, count: 10, columns: 1}
  - title: Scars
    fields:
      scars: lines
