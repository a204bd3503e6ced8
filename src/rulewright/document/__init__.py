"""A chapter, from its file to a typed tree, and from that tree to HTML.

1. `tags` runs the chapter's Jinja. A tag that places something leaves a token for later.
2. `markdown` parses the result into `nodes`. `documents` keeps one tree for each file.
3. `outline` cuts the trees into chapters, and `chapter_set` gathers those of the whole book.
4. `passes` resolve references, number footnotes and list index terms.
5. `writers` turn the resolved tree into HTML for paper or for the web.

Outputs start at `prose.Prose`.
"""
