# DriveThruRPG's print on demand, which Lightning Source prints.
# No file made with this preset has been sent to them. Figures marked "second-hand" come from
# other people's accounts: check them against the printer's current guide before you order.
name: DriveThruRPG
bleed: 0.125in              # second-hand
bleed_edges: outer          # second-hand
marks_allowed: false        # our assumption: their page size is the trim plus the bleed
safe_margin: 0.5in
page_multiple: 4            # second-hand; some small trims want 6
last_page_blank: true       # second-hand
separate_cover: true
standard: pdf/x-1a
transparency: false
colour: cmyk                # second-hand
colours_allowed: [cmyk, grey]   # second-hand
ink_limit: 240%             # second-hand
image_ppi: 300              # second-hand
least_image_ppi: 150        # our own line between soft and unusable
spine_from: their cover template    # second-hand
