"""The Textual app: one table, shown for viewing, for recording and for playing."""
