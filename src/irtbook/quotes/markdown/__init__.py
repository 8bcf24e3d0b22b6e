"""Reading a page's Markdown into Pandoc's document tree."""
