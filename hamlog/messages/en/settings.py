WORDS = {
    "help-players": "These names are players, and a column of numbers under any other is not: Anna,Ben,Cem.",
    "help-ignore": "Pass over columns, rows and tabs with these labels: Kasse,Old. May repeat.",
    "help-dates": "The order of day, month and year in dates such as 03/04/26.",
    "help-alias": "Count one name as another. May repeat.",
    "help-encoding": "The text encoding, if hamlog guesses wrong.",
    "no-date-order": '--dates is dmy, mdy or ymd, not "{order}".',
    "no-alias": 'an alias reads Jürgi=Jürgen, not "{text}".',
    "no-encoding": 'there is no text encoding "{name}". Try utf-8, utf-16, cp1252 or mac_roman.',
}
