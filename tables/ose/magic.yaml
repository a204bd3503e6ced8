# The figures of spells and magic items.

options:
  dart_damage: {default: 1d4+1, type: dice, help: What Magic Dart deals.}
  fire_ball_damage: {default: 4d6, type: dice, help: What Fire Ball deals at any level.}
  attunement_slots: {default: 2, help: "Items that anyone may attune to, before CHA."}
  attunement_hours: {default: 24, help: How long attuning takes.}

tables:
  ingredients:
    title: Hearts for brewing
    columns:
      heart: {label: Heart of}
      first: {label: Makes}
      second: {label: Or}
    rows:
      - [Hell hound, Fire resistance, Fire breath]
      - [Giant, Giant control, Giant strength]
      - [Invisible creature, Invisibility, True sight]

mechanics:
  attunement(charisma): max(0, attunement_slots + modifier_of(charisma))

  # Armour does not stop a dart: whatever is not a clean miss strikes home.
  dart_hits(bonus): hits(bonus, touch_ac)

derived:
  attuned_items:
    title: Attuned items
    rows:
      score: {values: scores, label: CHA}
    columns:
      items: attunement(score)
    merge: true
