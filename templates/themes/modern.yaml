# A modern zine: geometric heads, a sans text set ragged, and flat blocks of bright colour.
colours: {accent: "#0b6470", second: "#f2a516", ink: "#172026", tint: "#e9f3f3"}
fonts: {body: Source Sans 3, heading: League Spartan, label: Source Sans 3}
cover_title: {width: 26, height: 14, largest: 7, line_height: 0.94, minor_words: 0.5}
