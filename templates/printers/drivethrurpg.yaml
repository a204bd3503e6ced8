# DriveThruRPG's softcover books, which Lightning Source prints.
# No file made with this preset has been sent to them. Figures marked "second-hand" come from
# other people's accounts: check them against the printer's current guide before you order.
name: DriveThruRPG
trims: [5x8in, half-letter, a5, 6x9, 6.14x9.21in, 6.625x10.25in, 6.69x9.61in, 7x10, 7.5x9.25in,
        8x8in, 8x10in, 8.25x10.75in, a4, 8.5x8.5in, letter]    # second-hand
bindings: [glued]
min_pages: 18               # from the help pages of DMsGuild, which uses the same service
max_pages: 800              # second-hand
page_multiple: 4            # second-hand; they fill some small trims to a multiple of 6
last_page_blank: true       # second-hand
bleed: 0.125in              # second-hand
bleed_edges: outer          # second-hand
marks_allowed: false        # our assumption: their page size is the trim plus the bleed
safe_margin: 0.5in
loose_margin: 0.25in        # our choice: that margin is for their books
separate_cover: true
cover_on_sheet: true
adds_barcode: true
spine_from: their cover template
standard: pdf/x-1a
profile_file: CGATS21_CRPC1.icc
transparency: false
colour: cmyk
colours_allowed: [cmyk, grey]
ink_limit: 240%
image_ppi: 300
least_image_ppi: 150        # our own line between soft and unusable
