# Black pen and hatching: gates, maps and heaps of dice, with blackletter heads and two narrow columns.
colours: {accent: "#000000", second: "#8c8c8c", ink: "#000000", tint: "#e9e9e9"}
fonts: {body: Alegreya, heading: Grenze Gotisch, label: Fira Sans Extra Condensed}
art: dungeon
page: {columns: 2, type_size: 9, margin_scale: 0.8, justified: false}
cover_title: {width: 19.5, height: 11.5, largest: 8.5, line_height: 0.88, minor_words: 0.45, fill: true}
figures:
  series: [accent, ink, accent, ink, accent, ink]   # their hatching tells them apart
  hatching: lines
  areas: true
  shade_key: true
