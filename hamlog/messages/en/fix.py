WORDS = {
    "help-command": (
        "Mend each broken game, with a few looks at the paper, and write a mended copy.\n\n"
        "Example: hamlog fix thursday.txt mended.txt"
    ),
    "help-out": "Where to write the mended copy.",
    "help-pick": "Take repair N of each broken game, without asking.",
    "unreadable": "{file}: {why}",
    "cannot-copy": "{file} cannot be copied: {why}",
    "nothing-written": "Nothing was mended, so nothing was written.",
    "wrote": "Wrote {out}, with {count:# game|# games} mended.",
    "copied": "Nothing to mend; {out} is a copy.",
    "kept": "Wrote {out}, with your answers so far.",
    "go-on": "To go on: {command}",
    "shared-line": "this repair edits a place that an earlier game's repair has changed. Run fix again on the copy.",
    "changed-meanwhile": (
        "this file was changed while fix ran. {out} was made from the earlier version, without that change."
    ),
    "reads-otherwise": (
        "here {numbers:game|games} {numbers:and} {numbers:is|are} not valid, or {numbers:has|have} other scores. "
        "Another game's edit or another hamlog.toml may be the cause. See: hamlog validate"
    ),
    "workbook-name": "the mended copy of a workbook is an .xlsx file, so its name must end in .xlsx.",
    "export": "{file} is an export, which hamlog cannot edit. Make it a log or a sheet first, with: hamlog convert",
    "values-only": "the copy of a workbook has its values, but not its formulas, comments or formatting.",
    "same-format": "the copy is in the same format as {file}, so end its name in {suffix}. Then see: hamlog convert",
    "no-such-repair": "there is no repair {pick}: this game has {count}.",
    "no-terminal": "there is no terminal to ask on. Choose a repair with --pick N.",
    # The dialogue. The words that answer are parted by spaces.
    "question": "Line {line} says `{text}`. Is that what the paper says?",
    "gap": "Line {line} says `{text}`. Does the paper have that right after `{above}`, with no line between?",
    "says": "it says: {text}",
    "lacks": "it has no such line",
    "yes": "y yes",
    "no": "n no",
    "illegible": "?",
    "list": "r repairs",
    "stop": "q quit stop",
    "keys": "y yes   n no   ? cannot read it   r choose a whole repair   q stop",
    "typing": (
        "Or type the line as the paper has it. If a line is missing above it, type + and that line. "
        "To strike it out, type -"
    ),
    "typing-gap": "Or type the line that is missing.",
    "type-it": "Then type the line as the paper has it, or choose a number.",
    "no-such-answer": "There is no suggestion {number}.",
    "no-game": "With that line, the sheet no longer reads as this one game.",
    "separator": '{why} Type "{mark}" between the cells.',
    "next-problem": "Still not valid. Line {line}: {why}",
    "paper-wrong": "No likely repair fits these answers, so the slip may be on the paper itself.",
    "no-questions": "There is no line left that could tell more.",
    "which": "Which repair ({numbers:,}), or 0 for none?",
    "valid": "The game is valid now. {outcome}",
    "help-in": "A log, a scoresheet or a photo; - is standard input.",
}
