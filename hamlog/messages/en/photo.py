WORDS = {
    # Why a picture cannot be read, and what to do better.
    "not-installed": "To read photos and PDFs, hamlog needs more libraries. Install them with: {command}",
    "no-picture": "This is no JPEG, PNG, WebP, HEIC or PDF that can be opened. Copy it or export it again.",
    "damaged": "The picture is damaged or incomplete. Copy it from the phone again.",
    "damaged-pdf": "The PDF is damaged, or has a password. Export it again.",
    "too-many-bytes": "The file is larger than {limit} MiB. Save the picture smaller.",
    "too-many-pixels": "The picture has more than {limit} million pixels. Save it smaller: 3 million are enough.",
    "too-many-pages": "The PDF has more than {limit} pages. Split it.",
    "no-sheet": (
        "This picture shows no tick sheet, or one that is too small or too blurred to find. "
        "hamlog reads no handwriting, only the sheet from: hamlog blank --ticks"
    ),
    "no-sheet-pdf": (
        "No tick sheet was found in this PDF. Is it a typed scoresheet? "
        "Export it as .csv, .xlsx or .txt from the program that made it."
    ),
    "too-small": "The sheet is too small in this picture. Go closer, or send the picture in its full size.",
    "cut-off": "The sheet is cut off. Take the picture again, with all its black squares in it.",
    "blurred": "The picture is too blurred. Take it again in more light, and hold the phone still.",
    "no-code": "The code at the top of the sheet is blurred. Take the picture again, a little closer.",
    "code-covered": "A clip or something else covers the code at the top of the sheet. Take the picture without it.",
    "covered": (
        "Many boxes are covered, in a glare or washed out. Lay the sheet flat and take the picture again, "
        "or scan it in gray."
    ),
    "other-version": "This tick sheet is of version {version}, which only a newer hamlog reads.",
    "empty": "Nothing is crossed on this sheet, or too faintly to see.",
    "lone-back": "This is the back of a tick sheet. Give it right after the picture of its front, which must be full.",
    # Crosses that mean nothing.
    "no-action": "In `{text}`, the crosses in brackets are no action. A wrong box has to be filled in completely.",
    "no-count": "These crosses are no count for {name}: a seated player has one box for the tens and one for the ones.",
    "count-missing": "The sheet has no moves, so it needs both counts for {name}. Cross 0 for no cards.",
    "type-turn": (
        "A line of the tick sheet holds up to two actions, with whole sets and no other cards: take 3; block 2 LB"
    ),
    "type-counts": "Type both counts, the score pile first: 27 4",
    # Doubts
    "two-readings": "The marks here are unclear. The line likely says {likely}, but the rules also allow {others:or}.",
    "strained": "The game is legal if this line says {likely}, but the marks hardly look like that.",
    "unread-ink": "This line has ink that hamlog cannot read as crosses. Without that, it says {likely}.",
    "how-many": "These moves are legal for {counts:or} players, and were read for {likely}. Name them with --players.",
    "quoted": "`{text}`",
    "nothing": "nothing",
    "as-read": "Yes, as it was read",
    # Warnings
    "skipped": "{count:This line is empty, and was|# lines from here are empty, and were} skipped.",
    "struck": "{count:This line is struck through, and was|# lines from here are struck through, and were} skipped.",
    "note": "The ink in {count:this line|# lines from here} is no part of the game, and was taken for a note.",
    "foreign-back": "The back does not fit the front, so it may belong to another game. Check that first.",
    "other-sheet": "The picture also shows a part of another tick sheet, which was not read.",
    "some-counts": "A count is missing for {names:and}. The other counts agree with the moves.",
    "needs-back": "The front is full. If the game goes on on the back, give a picture of that right after this one.",
    "other-seats": (
        "--players has {given:# name|# names} for {seats:or} seats, so the players are called by their numbers."
    ),
    # How it was read
    "date-of-name": "The date is from the file's name.",
    "date-of-photo": "The date is the day on which the photo was taken.",
    "date-of-device": "The date is the one that a camera or an app put in the file's name.",
    "settled-count": "{count:# box was|# boxes were} unclear; see --explain.",
    "accepted": "Its doubtful marks are read as they were accepted.",
    "all-clear": "Every box is clearly marked, or clearly not.",
    "explained": "These boxes are unclear, and were settled by the rules as far as those could:",
    "settled": "{boxes:,}",
    "marked": "{label} in {half} is marked",
    "unmarked": "{label} in {half} is not marked",
    "in-action": "action {action}",
    "in-pile": "the pile",
    "in-hand": "the hand",
    # Repairs and pages
    "misread": "an unclear mark",
    "wrong-box": "a wrong box",
    "fix-format": "a picture cannot be mended, so fix writes its games. End the name in {endings:or}.",
    "help-back": "The picture of a tick sheet's back, if the game goes on there.",
    "one-file": "{file} is one file too many. Only the picture of a tick sheet's back can follow that of its front.",
    "unused-back": (
        "This picture was not used: it is unreadable or not the back of that sheet, or the front is not full."
    ),
    "written-as-read": "Nothing to mend; {out} has what was read.",
    "taken-for": "What is ringed is unclear. As read, {boxes:and}.",
    "doubtful-line": "Line {line} of the sheet is unclear.",
    "unclear-marks": "{count:# mark was|# marks were} unclear: ringed on the paper, and flagged ◯ in the moves.",
    "next-unclear": "To the next unclear mark (U)",
    "show-unclear": "Show ›",
    "strip": "Line {line} of the photo",
}
