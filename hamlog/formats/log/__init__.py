"""The log: one event a line, only ever appended to."""
