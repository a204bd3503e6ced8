# Amazon KDP's paperbacks, in premium colour, or with `colour: grey` in black on white paper.
# For standard colour, set `min_pages: 72`, `max_pages: 600` and `pages_per_inch: 444`.
# No file made with this preset has been sent to them. Figures marked "second-hand" come from
# other people's accounts: check them against the printer's current guide before you order.
name: Amazon KDP
smallest_trim: 4x6          # second-hand
largest_trim: 8.5x11.69in   # second-hand
bindings: [glued]
min_pages: 24               # second-hand
max_pages: 828              # second-hand
max_pages_by_width: {8.25in: 800, 8.5in: 590}    # second-hand
page_multiple: 2            # second-hand
bleed: 0.125in              # second-hand
bleed_edges: outer          # second-hand
marks_allowed: false
safe_margin: 0.375in        # second-hand
loose_margin: 0.25in        # our choice: that margin is for their books
wider_gutters: {151: 0.125in, 301: 0.25in, 501: 0.375in, 701: 0.5in}    # second-hand
separate_cover: true
adds_barcode: true
pages_per_inch: 426.08      # second-hand: 0.002347in a page
grey_pages_per_inch: 444.05 # second-hand: 0.002252in a page
transparency: false
colour: rgb                 # second-hand
image_ppi: 300
least_image_ppi: 150        # our own line between soft and unusable
