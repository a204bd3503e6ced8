# A desk printer. The home edition takes its margin and its pictures' resolution from here.
name: a desk printer
bleed: 0
safe_margin: 0.25in         # second-hand: about what such printers leave blank at each edge
page_multiple: 1
image_ppi: 300
