# The rogue's playbook.
each: [Rogue]                       # so that the shared files can say `sheet` for the class
note: "**Skilled class.** Tick each skill as you learn it"
pages: 2

sections:
  - {include: playbooks/character.yaml, width: 1/3}
  - width: 1/3
    sections:
      - title: Class moves
        fields:
          feature:
            kind: moves
            each: features
            where: features[row].kind == "Shared"
            text: "{{ row.effect }}"
      - include: playbooks/talents.yaml
  - {include: playbooks/harm.yaml, width: 1/3}

  - title: Skills
    new_page: true
    columns: 2
    fields:
      skill:
        kind: moves
        each: features
        where: features[row].kind == "Skill"
        text: "{{ row.effect }}"
  - include: playbooks/weapons.yaml
