# A local shop that prints on larger sheets and cuts them down. These are common figures, not
# any one shop's, and no shop has tried them: ask yours.
name: the copy shop
bleed: 0.125in
marks: true
safe_margin: 0.25in
page_multiple: 4
colour: rgb
image_ppi: 200
