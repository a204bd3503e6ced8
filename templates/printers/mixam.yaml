# Mixam's booklets and paperbacks. They cut to any size, and their most pages depend on the paper.
# We know of no ink limit or least resolution of theirs.
# No file made with this preset has been sent to them. Figures marked "second-hand" come from
# other people's accounts: check them against the printer's current guide before you order.
name: Mixam
min_pages: 32               # second-hand
page_multiple: 4            # second-hand; it is their rule for stapled books
bleed: 0.125in              # second-hand
bleed_edges: all            # second-hand
safe_margin: 0.25in
gutter: 0.25in              # second-hand
separate_cover: true
spine_from: their order page    # second-hand
colour: rgb                 # second-hand: they convert RGB. They prefer CMYK, which `profile` gives
