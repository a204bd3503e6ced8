# A rubricated hardback: oxblood and gold leaf on warm paper, with painted landscapes.
colours: {accent: "#7a1518", second: "#c08f35", ink: "#170e09", tint: "#ebd8ae", paper: "#faf2e1"}
fonts: {body: Alegreya, heading: Cinzel, label: Alegreya}
art: tome
page: {type_size: 9.4, tabs: true, justified: true, running_heads: foot, deep_top: true}
drop_caps: true
cover_title: {width: 18.5, height: 7.4, largest: 4.6, line_height: 1, minor_words: 0.5, fill: true, spacing: 0.02}
figures:
  series: [accent, "#3f7f8c", "#d49a3a", "#4c5a26", "#9a7bb0", ink]
  areas: true
