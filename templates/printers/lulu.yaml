# Lulu's paperbacks and stapled books.
# No file made with this preset has been sent to them. Figures marked "second-hand" come from
# other people's accounts: check them against the printer's current guide before you order.
name: Lulu
trims: [4.25x6.875in, 5x8in, half-letter, a5, 6x9, 6.14x9.21in, 6.625x10.25in, 7x10, 7.44x9.68in,
        7.5x7.5in, a4, 8.5x8.5in, letter, 9x7in, letter landscape, a4 landscape]    # second-hand
min_pages: 32
max_pages: 800              # second-hand
max_stapled_pages: 48       # second-hand
page_multiple: 2            # second-hand
bleed: 0.125in              # second-hand
bleed_edges: all            # second-hand
marks_allowed: false        # second-hand
safe_margin: 0.5in
loose_margin: 0.25in        # our choice: that margin is for their books
gutter: 0.2in               # up to 0.3in for a thick book
separate_cover: true
pages_per_inch: 444         # second-hand
spine_extra: 0.06in         # second-hand
colour: rgb
ink_limit: 270%             # second-hand
image_ppi: 300
least_image_ppi: 150        # our own line between soft and unusable
