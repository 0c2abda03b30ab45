"""Scoresheets and chats to games. Whatever is not plain is a question, and `reader` is the place to begin."""
