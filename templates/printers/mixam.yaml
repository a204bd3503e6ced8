# Mixam's booklets and paperbacks. We know of no ink limit or least resolution of theirs.
# No file made with this preset has been sent to them. Figures marked "second-hand" come from
# other people's accounts: check them against the printer's current guide before you order.
name: Mixam
bleed: 0.125in              # second-hand
bleed_edges: all            # second-hand
safe_margin: 0.25in
page_multiple: 4            # second-hand; it is their rule for stapled books
separate_cover: true
colour: cmyk                # second-hand; preferred, not required
spine_from: their order page    # second-hand
