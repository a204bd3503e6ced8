# A two-ink zine. `second` is the bright ink, `accent` the deep one, and `ink` their overprint.
colours: {accent: "#1260bd", second: "#ff62a5", ink: "#211a63", tint: "#fde5e0", paper: "#fbf4e6"}
fonts:
  body: Familjen Grotesk
  heading: Sofia Sans Extra Condensed
  label: Familjen Grotesk
  fallback: [Source Sans 3]
art: riso
cover_title: {width: 26, height: 17.5, largest: 14, weight: 900, capitals: true, line_height: 0.78, minor_words: 0.42, fill: true}
page: {columns: 2, type_size: 9pt, margin_scale: 0.88, tabs: true, justified: false}
figures: {series: [accent, second, art-ink], areas: true, shade_key: true}
