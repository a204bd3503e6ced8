# A warm, bookish look: a serif text, a high-contrast display face, and one deep colour.
colours: {accent: "#8a2421", second: "#c4922e", ink: "#1c1a19", tint: "#f5eee1"}
fonts: {body: Source Serif 4, heading: Source Serif 4 Display, label: Source Sans 3}
cover_title: {minor_words: 0.5}
