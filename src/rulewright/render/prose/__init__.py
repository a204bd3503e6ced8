"""Chapters: Jinja, then Markdown, then safe HTML whose references are resolved last.

1. `expansion` runs a file's tags, by `scanning`, `program` and `running`. `questions` are answered
   at once, and other `calls` leave `tokens`.
2. `markdown` turns the result into `pieces`: HTML with slots. `documents` holds one for each file.
3. `outline` cuts documents into chapters, and `catalogue` names all that can be referred to.
   `library` does both for the whole book.
4. `writing` fills the slots, with `embeds` and `pictures`. `prose` is what the outputs call.
"""
