"""Running a page's code, and recording in the kernel what it quotes, claims and shows."""
