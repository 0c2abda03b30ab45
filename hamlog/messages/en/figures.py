WORDS = {
    "help-csv": "Print CSV, for a spreadsheet.",
    "csv-or-json": "give either --csv or --json.",
}
