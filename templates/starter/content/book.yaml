# What the book is called, what is in it, and what to make of it. Only `title` is required.
title: Lantern and Ladder
subtitle: A small game to make your own
credits: Say here who made the game, and on what terms others may share it.

theme: dungeon # or tome, riso or manual; classic, ink and modern are plain

cover:
  emblem: "{{ dice(3, 5) }}" # or a picture that fills the cover: `art: cover.jpg`
  back: Two dice, three traits, and a long way down.

# Every Markdown file here is a chapter, in name order. To choose them yourself:
# chapters: [1-rules.md, 2-gear.md]

outputs:
  handbook: {paper: a5} # or half-letter; the other outputs follow, on A4 or Letter
  screen: {} # its panels are in screen.yaml
  sheet: {} # its fields are in sheet.yaml
  zine: {} # `{pages: 8}` fits the type to that many pages, covers included
