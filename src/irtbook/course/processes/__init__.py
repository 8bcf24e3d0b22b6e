"""Starts and ends the processes of a build: one for each job, and a kernel for each page."""
