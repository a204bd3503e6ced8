# Lulu's paperbacks.
# No file made with this preset has been sent to them. Figures marked "second-hand" come from
# other people's accounts: check them against the printer's current guide before you order.
name: Lulu
bleed: 0.125in              # second-hand
bleed_edges: all            # second-hand
marks_allowed: false        # second-hand
safe_margin: 0.5in
gutter: 0.2in               # up to 0.3in for a thick book
page_multiple: 2            # second-hand
min_pages: 32               # second-hand
max_pages: 800              # second-hand
separate_cover: true
colour: rgb
ink_limit: 270%             # second-hand
image_ppi: 300
least_image_ppi: 150        # our own line between soft and unusable
pages_per_inch: 444         # second-hand
spine_extra: 0.06in         # second-hand
