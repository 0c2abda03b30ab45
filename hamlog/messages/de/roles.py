WORDS = {
    "read": "Gelesen: {players:,}; ohne Datum.",
    "read-with-date": "Gelesen: {players:,}; {date}.",
}
