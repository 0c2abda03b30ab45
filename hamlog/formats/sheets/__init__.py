"""Scoresheets to games, in four pure passes: classify, layout, extract, assemble. And games to sheets."""
