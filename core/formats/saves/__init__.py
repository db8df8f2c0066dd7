"""Saved games: their records, a plain model of them, and reading, writing and patching."""
