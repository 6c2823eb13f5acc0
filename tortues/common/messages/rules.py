"""The text of each rule, by its id. The manual's pages on the rules have the same sentences."""

from tortues.common.messages import Text

RULES = {
    "R1": Text(
        "The track is {squares} squares long, from the start (1) to the finish ({finish}).",
        "La piste compte {squares} cases, du départ (1) à l'arrivée ({finish}).",
    ),
    "R2": Text(
        "All five turtles run, with or without an owner: green, yellow, blue, red and purple.",
        "Les cinq tortues courent, avec ou sans propriétaire : vert, jaune, bleu, rouge et violet.",
    ),
    "R3": Text(
        "{players} players each draw a different turtle, and keep it secret until the end. "
        "The first seat begins.",
        "{players} joueurs tirent chacun une tortue différente, secrète jusqu'à la fin. "
        "La première place commence.",
    ),
    "R4": Text(
        "The turtles begin as one stack on the start, in a random order.",
        "Les tortues commencent en une seule pile sur le départ, dans un ordre tiré au hasard.",
    ),
    "R5": Text("There are {size} cards: {cards}.", "Il y a {size} cartes : {cards}."),
    "R6": Text(
        "A hand is {cards}. On every turn, the last included, a player must play one and "
        "then draw one at random.",
        "Une main compte {cards}. À chaque tour, même le dernier, le joueur doit en jouer une, "
        "puis en piocher une au hasard.",
    ),
    "R7": Text(
        "If the pile is empty at a draw, shuffle the discards, the card just played included, to "
        "make a new pile.",
        "Si la pioche est vide au moment de piocher, on mélange la défausse, carte jouée "
        "comprise, pour en faire la nouvelle pioche.",
    ),
    "R8": Text(
        "A card moves its turtle by the number on it, no matter whose turtle it is.",
        "Une carte déplace sa tortue du nombre indiqué, quel qu'en soit le propriétaire.",
    ),
    "R9": Text(
        "A turtle going forward takes along the turtles above it, in the same order, and leaves "
        "those below.",
        "Une tortue qui avance emporte celles du dessus, dans le même ordre, et laisse celles du "
        "dessous.",
    ),
    "R10": Text(
        "A turtle going back also takes along the turtles above it, and leaves those below.",
        "Une tortue qui recule emporte aussi celles du dessus, et laisse celles du dessous.",
    ),
    "R11": Text(
        "Arriving turtles climb on top of any that are already on the square, even on the start.",
        "Les tortues qui arrivent montent sur celles qui occupent déjà la case, même au départ.",
    ),
    "R12": Text(
        "A -1 on a turtle at the start is allowed and does nothing: the stack keeps its order.",
        "Un -1 sur une tortue au départ est permis et ne fait rien : la pile garde son ordre.",
    ),
    "R13": Text(
        "A turtle cannot go beyond the finish: it stops there.",
        "Une tortue ne dépasse pas l'arrivée : elle s'y arrête.",
    ),
    "R14": Text(
        "The race is over the moment any turtle gets to the finish, and not before.",
        "La course se termine dès qu'une tortue, n'importe laquelle, atteint l'arrivée, et pas "
        "avant.",
    ),
    "R15": Text(
        "The turtle farther along ranks higher. On the same square, the one underneath does.",
        "La tortue la plus avancée est la mieux classée. Sur une même case, c'est celle du "
        "dessous.",
    ),
    "R16": Text(
        "A 'last' card moves the lowest-ranked turtle, which is on top of the rearmost stack.",
        "Une carte 'dernière' déplace la tortue la moins bien classée : le sommet de la pile la "
        "plus en arrière.",
    ),
    "R17": Text(
        "The player whose turtle ranks highest wins, whether or not it got to the finish.",
        "Le joueur dont la tortue est la mieux classée gagne, qu'elle soit arrivée ou non.",
    ),
    "R18": Text(
        "Every turn shows the track, and the turtle and hand of the player to move. With a human "
        "at the table, only their own are shown, unless the game is open: the players "
        "have agreed to see every hand and turtle.",
        "Chaque tour montre la piste, ainsi que la tortue et la main de celui qui joue. Si un "
        "humain joue, seules les siennes sont montrées, sauf à jeu ouvert, où les joueurs "
        "conviennent de voir toutes les mains et toutes les tortues.",
    ),
    "B1": Text(
        "There are 52 cards: one +2, five +1 and two -1 for each turtle; five +1 and two -1 for "
        "'any'; three +1 and two +2 for 'last'.",
        "Il y a 52 cartes : un +2, cinq +1 et deux -1 par tortue ; cinq +1 et deux -1 'joker' ; "
        "trois +1 et deux +2 'dernière'.",
    ),
    "B2": Text(
        "There is no stack on the start: turtles leave it alone, and a stack that returns to it "
        "breaks up.",
        "Il n'y a pas de pile au départ : chaque tortue en part seule, et une pile qui y revient "
        "se défait.",
    ),
    "B3": Text(
        "Moving a turtle back from the start is illegal.",
        "Faire reculer une tortue qui est au départ est interdit.",
    ),
    "B4": Text(
        "An 'any' card moves the turtle that the player picks.",
        "Un 'joker' déplace la tortue que le joueur choisit.",
    ),
    "B5": Text(
        "A 'last' card moves the turtle that the player picks on the rearmost occupied square, "
        "with those above it.",
        "Une carte 'dernière' déplace la tortue que le joueur choisit sur la case occupée la plus "
        "en arrière, avec celles du dessus.",
    ),
    "B6": Text(
        "A player who cannot play any card, and no other, throws one away and draws.",
        "Un joueur qui ne peut jouer aucune carte, et lui seul, en défausse une et pioche.",
    ),
    "B7": Text(
        "Turtles on the start rank equal. If no player's turtle is off it at the end, everybody "
        "shares the win.",
        "Les tortues au départ sont à égalité. Si celles des joueurs y sont toutes à la fin, tous "
        "partagent la victoire.",
    ),
    "H1": Text(
        "A turtle going back takes nobody along: those that were above it each come down one "
        "place, in the same order.",
        "Une tortue qui recule n'emporte personne : celles du dessus descendent chacune d'un cran, "
        "dans le même ordre.",
    ),
    "H2": Text(
        "A 'last' card moves the turtle under the rearmost stack, which carries like any other.",
        "Une carte 'dernière' déplace la tortue tout en bas de la pile la plus en arrière, qui "
        "porte comme toute autre.",
    ),
    "H3": Text(
        "The turtle farther along ranks higher. On the same square, the one on top does.",
        "La tortue la plus avancée est la mieux classée. Sur une même case, c'est celle du dessus.",
    ),
    "I1": Text(
        "The game is for two to four. Each of nine animals has one island and one card.",
        "On joue de deux à quatre. Chacun des neuf animaux a une île et une carte.",
    ),
    "I2": Text(
        "Each player is dealt three secret cards, or two when four play. The others stay hidden "
        "in the box.",
        "Chacun reçoit trois cartes secrètes, ou deux à quatre joueurs. Les autres restent cachées "
        "dans la boîte.",
    ),
    "I3": Text(
        "Play goes clockwise from the smallest player, who has the first seat.",
        "On joue dans le sens des aiguilles d'une montre. Le plus petit a la première place et "
        "commence.",
    ),
    "I4": Text(
        "The player rolls the turtle from any point of the start zone. Only the islands under its "
        "feet when it stops count.",
        "Le joueur lance la tortue d'un point de la zone de départ. Seules comptent les îles sous "
        "ses pattes à l'arrêt.",
    ),
    "I5": Text(
        "If it touches no island, or has left the board, the turn is over.",
        "Si elle ne touche aucune île, ou sort du plateau, le tour est fini.",
    ),
    "I6": Text(
        "If it touches any, the player picks one and asks another player for that animal's card.",
        "Si elle en touche, le joueur en choisit une et demande la carte de cet animal à un autre "
        "joueur.",
    ),
    "I7": Text(
        "If the player asked lacks the card, the turn is over.",
        "Si le joueur interrogé n'a pas la carte, le tour est fini.",
    ),
    "I8": Text(
        "If they have it, it joins the asker's hand, the disc goes to that island, and the turn "
        "is over.",
        "S'il l'a, elle rejoint la main du demandeur, la plaquette va sur cette île, et le tour "
        "est fini.",
    ),
    "I9": Text(
        "The animal under the disc cannot be asked for, so touching only its island ends the turn. "
        "The disc begins off the board, and no roll moves it.",
        "On ne peut pas demander l'animal sous la plaquette : ne toucher que son île finit le "
        "tour. Elle commence hors du plateau, et aucun lancer ne la déplace.",
    ),
    "I10": Text(
        "Holding five cards wins, or four when four play. Dealt cards count, and any card can be "
        "lost.",
        "On gagne avec cinq cartes en main, ou quatre à quatre joueurs. Les cartes distribuées "
        "comptent, et toute carte peut se perdre.",
    ),
    "I11": Text(
        "Everybody sees each roll, question and answer. One may ask for a card that one holds, or "
        "ask a player with no cards, who stays in the game.",
        "Tous voient chaque lancer, question et réponse. On peut demander une carte que l'on a, ou "
        "interroger un joueur sans cartes, qui reste en jeu.",
    ),
}

# The same rules, where another one would make their usual wording false.

R11_WITH_B2 = Text(
    "Arriving turtles climb on top of any that are already on the square, except on the start.",
    "Les tortues qui arrivent montent sur celles qui occupent déjà la case, sauf au départ.",
)
R16_WITH_H3 = Text(
    "A 'last' card moves the turtle on top of the rearmost stack.",
    "Une carte 'dernière' déplace la tortue au sommet de la pile la plus en arrière.",
)
B5_WITH_H1 = Text(
    "A 'last' card moves the turtle that the player picks on the rearmost occupied square, "
    "which carries like any other.",
    "Une carte 'dernière' déplace la tortue que le joueur choisit sur la case occupée la plus "
    "en arrière, qui porte comme toute autre.",
)

# The words that go into the fields of R1, R3, R5 and R6.

NUMBERS = [
    Text("zero", "zéro"),
    Text("one", "un"),
    Text("two", "deux"),
    Text("three", "trois"),
    Text("four", "quatre"),
    Text("five", "cinq"),
    Text("six", "six"),
    Text("seven", "sept"),
    Text("eight", "huit"),
    Text("nine", "neuf"),
    Text("ten", "dix"),
    Text("eleven", "onze"),
    Text("twelve", "douze"),
    Text("thirteen", "treize"),
    Text("fourteen", "quatorze"),
    Text("fifteen", "quinze"),
]
ONE_CARD = Text("one card", "une carte")
CARDS = Text("{n} cards", "{n} cartes")
TWO = Text("Two", "Deux")
TWO_TO = Text("Two to {n}", "De deux à {n}")
COPIES = Text("{copies} of {steps}", "{copies} fois {steps}")
CARDS_FOR = {
    "color": Text("{cards} for each turtle", "{cards} par tortue"),
    "last": Text("{cards} for 'last'", "{cards} 'dernière'"),
    "any": Text("{cards} for 'any'", "{cards} 'joker'"),
}
AS_MANY_LAST = Text("{cards}, and as many for 'last'", "{cards}, et autant pour 'dernière'")
SEMICOLON = Text("; ", " ; ")
