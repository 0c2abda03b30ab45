WORDS = {
    "help-command": (
        "Make an empty scoresheet to take to the table.\n\n"
        "Example: hamlog blank sheet.html --players Anna,Ben,Cem --lang de"
    ),
    "help-out": "Ends in .html (to print), .xlsx or .txt.",
    "help-players": "3 to 5 names in the order of play, such as Anna,Ben,Cem, or just their number.",
    "no-such-ending": "a blank sheet is {endings:or}, and {out} is none of these.",
    "no-such-table": "the game is for 3 to 5 players, not {count}.",
    # How to write a move
    "take": "Took row 3.",
    "refill": "The same, with the three new cards in the order drawn. ? is a card not seen.",
    "block": "Laid 4 light blue. Count cards, not sets.",
    "score": "Scored, and Ben gave the gift. The start of a name will do.",
    "no-gift": "Scored, and nobody owed a gift.",
    "foul": "Caught laying red, which was blocked. The turn ends.",
    "turn": "{first} / {second}",
    "rows": "Call any row 1, and count on clockwise to 8. A row keeps its number all game.",
    "color": "{color:@code} {color} ({value})",
    "legend": "Colors: {colors:,}",
    # On paper
    "print-rows": "The eight opening cards go in the boxes, if you like.",
    "print-turns": (
        "Players go from left to right in the order of play. A cell is one turn, with an action on each line."
    ),
    "print-short": "t, b and s are short for take, block and score.",
    "print-tally": (
        "At the end, count each player's cards. Points are pile minus hand. "
        "These four lines alone are enough for the standings."
    ),
    "print-more": "Out of room? Go on on any paper, and keep counting the rounds.",
    "print-heading": "To check the game",
    "print-type": (
        "Type the sheet into a spreadsheet cell for cell, front and back, without the notes in small print. "
        "Put / between the actions of a turn, as in “{turn}”. Save it as .xlsx or .csv, and run:"
    ),
    "print-command": "hamlog validate game.csv",
    # In a text file
    "type-players": "Name the players in the order of play, with commas between them: Anna, Ben, Cem",
    "type-turns": "A line is one turn, with its two actions after the name, like this:  Anna: {turn}",
    "example": "  {move}  =  {meaning}",
    "type-rows": "After Rows come the eight opening cards, if you like: DG LB O R R R DG LG",
    "type-result": "After Result come the points, which are pile minus hand: Anna 12, Ben 9, Cem -2",
    # In a workbook
    "in-players": "One name in each cell, in the order of play.",
    "in-rows": "The eight opening cards, if you like: DG LB O R R R DG LG. {rows}",
    "in-action": "One action a line, so two lines a turn. At the end, a result line for each player.",
    "in-took": "If you like, the cards taken: R R Y.",
    "in-refill": "If you like, the three new cards in the order drawn: R Y LB. ? is a card not seen.",
    "in-count": "Count cards, not sets.",
    "in-giver": "Who gave the gift. Leave it empty if nobody owed one.",
    "in-total": "On a result line, the player's points: pile minus hand.",
    "in-game": "For games without moves: a line for each player, and a new number for each game.",
}
