- name: Łucja Ørn
  class: Fighter
  level: 5
  might: 4
  torches: 2
  arms:
    - {weapon: Boathook, magic: 1}
  gear: [Rope, Lantern]
  notes: Owes the miller.
