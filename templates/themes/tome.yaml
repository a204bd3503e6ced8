# A rubricated hardback: oxblood and gold leaf on warm paper, with painted landscapes.
colours: {accent: "#7a1518", second: "#c08f35", ink: "#221710", tint: "#ebd8ae", paper: "#faf2e1"}
fonts: {body: Alegreya, heading: Cinzel, label: Alegreya}
art: tome
page: {type_size: 9.4, margin_scale: 1, tabs: true, justified: true}
drop_caps: true
cover_title: {width: 18.5, height: 7.4, largest: 4.6, line_height: 1, minor_words: 0.5, fill: true, spacing: 0.02}
figures:
  series: [accent, "#1f5566", "#b5651d", "#5d6b2f", "#5b3a6b", ink]
  areas: true
