# What the book is called, what is in it, and what to make of it. Only `title` is required.
title: Lantern and Ladder
subtitle: A small game to make your own
credits: Say here who made the game, and on what terms others may share it.

theme: classic # or ink, or modern
colours: {accent: "#274d36"}

cover:
  emblem: "{{ dice(3, 5) }}" # or a picture that fills the cover: `art: cover.jpg`
  back: Two dice, three traits, and a long way down.

# Without this list, every Markdown file here is a chapter, in name order.
chapters: [rules.md, gear.md]

outputs:
  handbook: {paper: a5}
  screen: {paper: a4 landscape} # its panels are in screen.yaml
  sheet: {paper: a4} # its fields are in sheet.yaml
  zine: {pages: 4} # the type is fitted to this many pages, covers included
