reference: true
panels:
  - title: At the table
    blocks:
      - {table: hit_odds, bare: true}
      - title: Attacks
        text: |
          Roll **2d6 + bonus**. With no bonus you hit {{ chance("2d6 >= target") }} of the time.
      - group:
          - table: reaction
          - text: Roll when strangers meet.
      - excerpt: rules.md#turning
