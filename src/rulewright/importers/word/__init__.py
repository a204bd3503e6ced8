"""Turns a Word file into chapters.

`body` reads the file into the blocks of `content`. `grouping` and `outline` find its boxes,
captions, headings and chapters, `writer` makes Markdown of them, and `book` names the files.

The XML is read here, and not by mammoth, which prints hidden text, keeps the parts of a picture
that were cropped away, and does not read the numbers of a list.
"""
