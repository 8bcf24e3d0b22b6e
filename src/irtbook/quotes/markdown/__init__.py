"""Reading Markdown into one document tree with Pandoc, and handing the tree to Pandoc's writers."""
