WORDS = {
    "read": "Read: {players:,}; no date.",
    "read-with-date": "Read: {players:,}; {date}.",
}
