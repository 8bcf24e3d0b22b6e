"""The live preview. It adds a script to pages as it serves them, and changes no built file."""
