# List each panel's blocks. Columns and type size are chosen for you, and nothing is ever clipped.
panels:
  - title: At the table
    blocks:
      - table: difficulties
      - {table: check_odds, shade: true}
      - excerpt: 1-rules.md#trouble # a section of a chapter, with its table
      - table: gear
      - chart: check_odds
        kind: lines
        title: What a better trait buys
