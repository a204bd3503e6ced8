sections:
  - title: Talents
    note: Choose one
    fields:
      talent:
        kind: moves
        each: features
        where: features[row].kind == "Talent" or features[row].kind == "Talent or skill"
        text: "{{ row.effect }}"
  - title: Pet, mount and contacts
    fields:
      companions: lines
