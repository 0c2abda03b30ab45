WORDS = {
    "help-csv": "CSV für die Tabellenkalkulation ausgeben, mit Semikolon und Dezimalkomma.",
    "csv-or-json": "gib entweder --csv oder --json an.",
}
