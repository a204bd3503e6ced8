# A field manual in two inks: `accent` fills the bands and bars, and `second` picks things out.
colours: {accent: "#171514", second: "#f4511e", ink: "#171514", tint: "#efedeb"}
fonts: {body: Barlow Semi Condensed, heading: Big Shoulders Display, label: Barlow Semi Condensed}
art: manual
page: {columns: 2, type_size: 8.8pt, margin_scale: 0.9, tabs: true, running_heads: foot, justified: false}
cover_title: {width: 27, height: 14.6, largest: 9.5, weight: 800, capitals: true, line_height: 0.88, minor_words: 0.45, fill: true}
figures: {series: [second, accent, rule, muted, tint]}
