"""Scoresheets as people keep them. Every file becomes rows of cells, and the rows become events."""
