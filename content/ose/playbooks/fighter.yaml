# The fighter's playbook. Its moves are the rows that the handbook prints as entries.
each: [Fighter]                     # so that the shared files can say `sheet` for the class
note: "**Martial class.** Tick each feature as you reach its level"
pages: 2

sections:
  - {include: playbooks/character.yaml, width: 1/3}
  - title: Class moves
    width: 1/3
    fields:
      feature:
        kind: moves
        each: features
        where: >
          features[row].kind == "Shared"
          or (features[row].kind == "Martial" and row != "Chivalric Lore" and row != "Magic Resistance")
        note: Level {{ row.level }}
        text: "{{ row.effect }}"
      deeds: lines
  - {include: playbooks/harm.yaml, width: 1/3}

  - {include: playbooks/talents.yaml, width: 1/2, new_page: true}
  - title: Feats
    width: 1/2
    fields:
      feat:
        kind: moves
        each: features
        where: features[row].kind == "Feat"
        text: "{{ row.effect }}"
  - include: playbooks/weapons.yaml
