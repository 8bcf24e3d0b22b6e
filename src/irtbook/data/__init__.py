"""Fetches data files, reads them and keys the answers.

`dataset` runs the stages in order: `settings` checks the config entry, `formats` opens the file,
`reading` builds the table of responses, and `keying` reverses or marks the items. This file imports
nothing, so that `sources` can be imported without pandas.
"""
