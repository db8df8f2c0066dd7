"""Works the window at random."""
