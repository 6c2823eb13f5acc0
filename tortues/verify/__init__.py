"""Judging a program's answers against the reference. It starts no process and opens no file."""
