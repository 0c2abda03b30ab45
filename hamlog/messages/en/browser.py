WORDS = {
    "help-command": (
        "Write hamlog as a web page that needs nothing installed.\n\nIt needs npm and a network. Example: hamlog app "
        "site"
    ),
    "help-out": "The folder to write. An earlier app in it is replaced.",
    "wrote": (
        "Wrote {out}. Put it on any web host, or try it with: python -m http.server --bind 127.0.0.1 --directory {out}"
    ),
    "no-npm": "this needs npm, to fetch Pyodide and HiGHS. It comes with Node.js.",
    "not-fetched": "{tool} could not fetch what the app needs. Is there a network? It said: {why}",
    "not-empty": "the folder has other things in it. Name a new one",
    "about": "Keep score at Hamsterbacke, check a scoresheet, and add up the season.",
    "loading": "Loading",
    "record": "Record",
    "go-on": "Go on with the game",
    "record-hint": "An evening at the table, a tap for each move",
    "check": "Check",
    "check-hint": "Pick or drop a log, a sheet, a chat or an app's export",
    "season": "The season",
    "season-hint": "The table of all games that are held here",
    "sample": "A sample game",
    "sample-name": "A simulated game",
    "held": "Held in this browser",
    "only-here": "{count:# file has|# files have} changes that are saved nowhere else.",
    "save-all": "Save all as a zip file",
    "may-be-cleared": (
        "A browser may clear these. Add this page to your home screen, and save after each evening. Check takes the"
        " zip file back."
    ),
    "private": "No game leaves this device.",
    "offline": "It now works without a network too.",
    "licences": "Licences",
    "update": "A new version is ready. Use it",
    "home": "Start page",
    "end-evening": "End the evening",
    "too-old": "This browser is too old for hamlog. Update it, or use another.",
    "needs-a-host": "This page works only from a web host, not as a file.",
    "not-loaded": "hamlog could not be loaded. Check the connection, and reload the page.",
    "no-storage": "This browser lets the page store nothing. Allow it, or leave the private window.",
    "not-stored": (
        "That could not be stored, so nothing was changed. Reload the page. If the storage is full, save all, and "
        "remove files."
    ),
    "failed": "hamlog failed, and nothing was changed. Reload the page.",
    "working": "Working…",
    "finished": "Game {number} is valid, finished. {outcome}",
    "unfinished": "Game {number} is valid, but unfinished. {outcome}",
    "problem": "{place}: {code}: {what}",
    "compare": "Compare line {line} with the paper first.",
    "mend": "Use this repair",
    "really-mend": "The file that is held here is changed. The saved zip file keeps it as it was, too.",
    "not-mended": "That repair cannot be made here. Change the file itself, and pick it again.",
    "replay": "Replay",
    "more": "Show more",
    "save": "Save",
    "share": "Share",
    "photo": "A photo or a PDF needs the command line: hamlog validate FILE",
    "pictures-left-out": "{count:# picture was|# pictures were} left out. A tick sheet needs the command line.",
    "too-large": "That is more than 64 MiB, which needs the command line.",
    "clash": "{names:and} {names:is|are} held already, with other contents.",
    "replace": "Replace with the new one",
    "keep-both": "Keep both",
    "really-remove": "Remove this file from this browser?",
    "really-remove-the-only": "This is saved nowhere else. Remove it for good?",
    "valid-games": "Valid games:",
    "unreadable": "unreadable: {what}",
}
