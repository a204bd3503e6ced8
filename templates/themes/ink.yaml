# Old-school black ink: heavy heads, hard rules and reversed bars. It photocopies well.
colours: {accent: "#111111", second: "#8c8c8c", ink: "#111111", tint: "#ececec"}
fonts: {body: Source Serif 4, heading: Vollkorn, label: Source Sans 3}
cover_title: {minor_words: 0.5, line_height: 1}
