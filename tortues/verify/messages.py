"""The sentences of a report, in English and in French."""

from tortues.common.messages import Text, english_only

# The sentences of a check's report.


# Verdicts

PASSED = Text("Passed: {rules}.", "Respectées : {rules}.")
NOT_CHECKED = Text("Not checked: {rules}.", "Non vérifiées : {rules}.")
COUNT = Text("Rules passed: {passed} of {asked}.", "Règles respectées : {passed} sur {asked}.")
NO_COUNT = Text("No mark.", "Pas de note.")
STARTED = Text("Started: {file}.", "Programme lancé : {file}.")
JUDGED = Text("Files judged: {files}.", "Fichiers évalués : {files}.")
SEMICOLON = Text("; ", " ; ")
REMARK_BULLET = Text("Remark: ", "Remarque : ")
LIKELY_CAUSE = Text("Likely cause: {cause}", "Cause probable : {cause}")
RULES_WITH_REASON = Text("{rules} ({reason})", "{rules} ({reason})")
NOT_COVERED = Text(
    "This does not cover the deal, the deck or the draws (see --whole), nor the display, "
    "secrecy, turn order or the player's choices (see --play).",
    "Cela ne couvre ni la donne, ni le paquet, ni la pioche (voir --whole), ni l'affichage, ni "
    "le secret, ni l'ordre des tours, ni les choix du joueur (voir --play).",
)
NOT_COVERED_BY_WHOLE = Text(
    "This does not cover the display, secrecy, turn order or the player's choices.",
    "Cela ne couvre ni l'affichage, ni le secret, ni l'ordre des tours, ni les choix du joueur.",
)
BRIEFLY_NOT_COVERED = Text("cards and display not covered", "cartes et affichage non couverts")
BRIEFLY_NOT_COVERED_BY_WHOLE = Text(
    "display and turns not covered", "affichage et tours non couverts"
)
CASES_FAIL = Text("{failures} of {n} cases", "{failures} cas sur {n}")
CANNOT_SHOW = Text("the functions cannot show it", "les fonctions ne permettent pas d'en juger")
SKIPPED = Text("skipped", "ignorée")
FUNCTION_MISSING = Text("{function} is missing", "{function} manque")
HIDDEN = Text(
    "another fault hides it: fix that first",
    "une autre faute empêche d'en juger : corrigez-la d'abord",
)
HIDDEN_BY_SKIP = Text(
    "the cases that remain after --skip cannot show it",
    "les cas qui restent après --skip ne permettent pas d'en juger",
)
RIGHT = Text("Right on every board.", "Aucune faute sur l'ensemble des plateaux.")
RIGHT_IN_WHOLE = Text(
    "Right on every board, deal and draw.",
    "Aucune faute sur l'ensemble des plateaux, des donnes et des pioches.",
)
RIGHT_BUT_SKIPS = Text("Right on every case not skipped.", "Aucune faute dans les cas non ignorés.")
BREAKS = Text("It breaks {rules}.", "Le programme enfreint {rules}.")
LACKS = Text(
    "Missing: {functions} (spelt exactly so).",
    "Il manque {functions} (sous ce nom exact).",
)
UNFINISHED = Text("Not all could be checked: {cause}", "Tout n'a pas pu être vérifié : {cause}")
TITLE = Text("{name}, {rules} rules", "{name}, règles {rules}")

MEMORY_ERROR = Text("Memory error: {cause}.", "Erreur de mémoire : {cause}.")
MEMORY_ERROR_ADVICE = Text(
    "The program may seem to work, but only by luck.",
    "Le programme peut sembler marcher, mais seulement par chance.",
)

# Examples

SIMPLEST = Text("Simplest failing call: {call}", "Appel le plus simple qui échoue : {call}")
MOVE_CALL = Text(
    "move_turtle(square, height, {turtle}, {steps}), that is {card}",
    "move_turtle(square, height, {turtle}, {steps}), soit {card}",
)
LAST_CALL = Text("last_turtle(square, height)", "last_turtle(square, height)")
WINNER_CALL = Text(
    "race_winner(square, height, {owned}, {players}), where the players own {names}",
    "race_winner(square, height, {owned}, {players}), où les joueurs ont {names}",
)
BEFORE = Text("Before:", "Avant :")
EXPECTED = Text("Expected:", "Attendu :")
GOT = Text("Got:", "Obtenu :")
PRINTED = Text("The program printed:", "Le programme a affiché :")
MEANS_TURTLE = Text("{answer} ({name})", "{answer} ({name})")
MEANS_OWNER = Text("{answer} (the owner of {name})", "{answer} (le joueur qui a {name})")
MEANS_NOT_OVER = Text("-1 (the race is not over)", "-1 (la course n'est pas finie)")
OFF_TRACK = Text(
    "{name} is off the track, on square {square}.", "{name} est hors piste, case {square}."
)
BAD_HEIGHTS = Text(
    "These heights are impossible: a stack counts 0, 1, 2... from the bottom.",
    "Ces hauteurs sont impossibles : une pile compte 0, 1, 2... depuis le bas.",
)

# Python functions that give the wrong kind of value

BAD_ANSWER = Text(
    "it gave {value} in place of a whole number", "il a donné {value} au lieu d'un entier"
)
BAD_LIST = Text(
    "it gave {value} in place of a list of whole numbers",
    "il a donné {value} au lieu d'une liste d'entiers",
)
BAD_DEAL = Text(
    "it returned {value} in place of (square, height, owned, hands, pile)",
    "il a renvoyé {value} au lieu de (square, height, owned, hands, pile)",
)
BAD_LISTS = Text(
    "square and height must keep five items each, but became {value}",
    "square et height doivent garder cinq éléments chacune, mais valent {value}",
)

# A check that has nothing to do

NO_FUNCTIONS = english_only("give at least one function to check")
DRAW_NEEDS_DEAL = english_only("draw_card is checked on the games of deal_game: give both")
ALL_SKIPPED = Text("--skip leaves nothing to check", "--skip ne laisse rien à vérifier")

# A result in a word or two

OK = Text("ok", "ok")
FAIL = Text("FAIL", "FAUX")
PARTIAL = Text("partial", "partiel")
NOT_FINISHED = Text("not checked", "non vérifié")
STARTER = Text("untouched starter", "squelette vide")
NOT_BUILT = Text("not built", "non compilé")


RULE = Text("rule", "règle")


# What a check says about a deal, a draw, and their randomness.


# The answers of deal_game and draw_card that make no sense

HEIGHTS = Text(
    "Got: height = {height}, which is not the start of a game.",
    "Obtenu : height = {height}, ce qui n'est pas le départ d'une partie.",
)
OWNED = Text(
    "Got: owned = {owned}. Each player needs a different turtle, from 0 to 4.",
    "Obtenu : owned = {owned}. Il faut à chaque joueur une tortue différente, de 0 à 4.",
)
LONG_HAND = Text("A hand has more than {size} cards.", "Une main a plus de {size} cartes.")
DEAL_FAILS = Text(
    "deal_game fails for {players} players: {cause}",
    "deal_game échoue à {players} joueurs : {cause}",
)
IMPOSSIBLE_SIZE = Text(
    "The pile or the discards have a size that is negative, or far too large.",
    "La taille de la pioche ou de la défausse est négative, ou beaucoup trop grande.",
)
NO_SUCH_CARD = Text(
    "The cards include the number {number}, which is no card.",
    "Les cartes comprennent le nombre {number}, qui n'est pas une carte.",
)
NO_CARDS = Text("none", "aucune")

# Randomness over many games

NEVER = Text(
    "In {trials} tries, this never happened: {what}.",
    "En {trials} essais, ceci n'est jamais arrivé : {what}.",
)
NOT_SHUFFLED = Text(
    "In {trials} tries, this never happened: {what}. Shuffle the discards when they become the "
    "pile.",
    "En {trials} essais, ceci n'est jamais arrivé : {what}. Mélangez la défausse quand elle "
    "devient la pioche.",
)
BIASED = Text(
    "its random choices are uneven: {what}, {seen} times instead of about {expected}. Look "
    "at the shuffle: swap each place i with a random place from 0 to i, i included",
    "ses tirages sont biaisés : {what}, {seen} fois au lieu d'environ {expected}. Voyez le "
    "mélange : échangez chaque place i avec une place au hasard de 0 à i, i compris",
)
START_ORDERS = Text(
    "the start stack is one of {count} of the {orders} orders, such as {stack} from the bottom up",
    "la pile de départ suit l'un de {count} ordres sur {orders}, comme {stack} de bas en haut",
)
PLAYERS = (  # by seat; these suit a program that counts from 0 and one that counts from 1
    Text("the first player", "le premier joueur"),
    Text("the second player", "le deuxième joueur"),
    Text("the third player", "le troisième joueur"),
    Text("the fourth player", "le quatrième joueur"),
    Text("the fifth player", "le cinquième joueur"),
)
THE_DEAL = Text("the deal", "la donne")
FIRST_HAND = Text("the first player's hand", "la main du premier joueur")
HAND_CHANGES = Text("the first player's hand changes", "la main du premier joueur change")
NEVER_CHANGES = Text(
    "In {trials} games, {part} never changed. Choose it at random, and {advice}.",
    "En {trials} parties, {part} n'a jamais changé. Tirez-la au hasard, et {advice}.",
)
SEED_IN_C = Text(
    "seed the random generator once, with srand(time(NULL))",
    "initialisez le générateur une fois, avec srand(time(NULL))",
)
SEED_ANY_PROGRAM = Text(
    "give the random generator no fixed seed", "ne donnez pas de graine fixe au générateur"
)
SEED_A_CLASS = english_only("seed the random generator with the seed that the game is given")
AT_HEIGHT = Text(
    "the turtle of {player} starts in place {place} from the bottom",
    "{player} a la tortue qui commence en position {place} à partir du bas",
)
NOT_AT_HEIGHT = Text(
    "the turtle of {player} starts elsewhere than in place {place} from the bottom",
    "{player} a une autre tortue que celle qui commence en position {place} à partir du bas",
)
OWN_CARD = Text(
    "{player} is dealt a {steps} for their own turtle", "{player} reçoit un {steps} pour sa tortue"
)
NO_OWN_CARD = Text(
    "{player} is dealt no {steps} for their own turtle",
    "{player} ne reçoit aucun {steps} pour sa tortue",
)
START_HEIGHT = Text(
    "{name} starts in place {place} from the bottom",
    "{name} commence en position {place} à partir du bas",
)
CARD_SEEN = Text("a card that is dealt or drawn is a {card}", "une carte reçue est un {card}")
TURTLE_GIVEN = Text("{player} of {players} is given {name}", "{player} sur {players} reçoit {name}")
CARD_DEALT = Text("{player} is dealt a {card}", "{player} reçoit un {card}")
CARD_DRAWN = Text("the first card drawn is a {card}", "la première carte piochée est un {card}")
NOT_THE_FIRST_PLAYED = Text(
    "a new pile gives another card than the first that was discarded",
    "une nouvelle pioche donne une autre carte que la première défaussée",
)
NOT_THE_LAST_PLAYED = Text(
    "a new pile gives another card than the one just played",
    "une nouvelle pioche donne une autre carte que celle qui vient d'être jouée",
)
SEEDED_BY_CLOCK = Text(
    "its random choices change only from second to second: seed the generator once, when the "
    "program starts",
    "ses tirages ne changent qu'à chaque seconde : initialisez le générateur une seule fois, au "
    "lancement",
)


# What the referee says of a whole game.


# The turn

AT_THE_DEAL = Text(
    "At the deal of a game of {players} players.", "À la donne d'une partie à {players} joueurs."
)
ON_TURN = Text(
    "Turn {turn} of a game of {players} players: {player}, whose turtle is {turtle}, holds {hand}, "
    "and plays {move}.",
    "Tour {turn} d'une partie à {players} joueurs : {player}, dont la couleur est le {turtle}, "
    "a en main {hand}, et joue {move}.",
)
PLAYER = Text("player {number}", "le joueur {number}")
SEAT = english_only("seat {seat}")
SHOWN = Text("Shown:", "Affiché :")
AFTER_A_MEMORY_ERROR = Text(
    "This turn has a memory error, and the game goes wrong after it.",
    "Une erreur de mémoire survient à ce tour, et la partie se dérègle ensuite.",
)

# The board

NOT_FIVE_TURTLES = Text(
    "The board must have each of the five turtles once.",
    "Chacune des cinq tortues doit figurer exactement une fois sur le plateau.",
)
NOT_ON_THE_START = Text(
    "All the turtles must begin on square 1.", "Toutes les tortues doivent commencer sur la case 1."
)
WRONG_BOARD = Text("The board after this move is wrong.", "Le plateau après ce coup est faux.")
ANOTHER_CARD = Text(
    "The board after this move is wrong. It is the one that {card} would give, but the card to "
    "play was number {place} of the hand, counting from 1.",
    "Le plateau après ce coup est faux. C'est celui que donnerait {card}, alors qu'il fallait "
    "jouer la carte numéro {place} de la main, en comptant à partir de 1.",
)
IMPOSSIBLE_BOARD = Text(
    "The board after this move cannot exist: {cause}.",
    "Le plateau après ce coup ne peut pas exister : {cause}.",
)
ACCEPTS_ILLEGAL = Text(
    "The game went on to the next player, but it must refuse this move: {cause}.",
    "Le jeu est passé au joueur suivant, alors qu'il doit refuser ce coup : {cause}.",
)
LISTS_ILLEGAL = english_only("legal_moves() then has {move}, which is illegal: {cause}.")
OMITS_LEGAL = english_only("legal_moves() then lacks {move}, which is legal.")

# The players

WRONG_PLAYER = Text(
    "The game gives the turn to {shown}, but it is the turn of {expected}.",
    "Le jeu fait jouer {shown}, alors que c'est {expected} qui doit jouer.",
)
SAME_PLAYER = Text(
    "This move is legal, but the game gives the turn to {player} again.",
    "Ce coup est permis, mais le jeu fait rejouer {player}.",
)
TURTLE_SHARED = Text(
    "The game shows {player} with {turtle}, which is another player's turtle.",
    "Le jeu montre {player} avec {turtle}, qui est la tortue d'un autre joueur.",
)
TURTLE_CHANGED = Text(
    "The game shows {player} with {turtle}, but earlier with {before}.",
    "Le jeu montre {player} avec {turtle}, après l'avoir montré avec {before}.",
)

# The cards

HAND_SIZE = Text(
    "The game shows {player} with {hand}, which is not a hand of {size} cards.",
    "Le jeu montre {player} avec {hand}, qui n'est pas une main de {size} cartes.",
)
WRONG_HAND = Text(
    "On turn {turn}, {player} played {card} and kept {kept}. The hand must now be those cards and "
    "one new card, but it is {hand}.",
    "Au tour {turn}, {player} a joué {card} et gardé {kept}. Sa main doit maintenant contenir les "
    "cartes gardées et une nouvelle, mais elle contient {hand}.",
)
HAND_CHANGED = Text(
    "The hand of {player}, who did not play, went from {before} to {hand}.",
    "Alors que {player} n'a pas joué, sa main est passée de {before} à {hand}.",
)
CARD_STAYS = Text(
    "Every card that was played has come back in the same hand, so no card is really drawn.",
    "Chaque carte jouée est revenue dans la même main : aucune carte n'est vraiment piochée.",
)
TOO_MANY_COPIES = Text(
    "Then {player} has a {card} too many: the deck has only {copies}, and the pile has not yet run "
    "out. Does your deck have the right cards, and does each one leave the pile when it is drawn?",
    "Ensuite, {player} a un {card} de trop : le paquet n'en a que {copies}, et la pioche n'est pas "
    "encore épuisée. Votre paquet a-t-il les bonnes cartes, et chacune quitte-t-elle la pioche "
    "quand elle est piochée ?",
)
DECK_MAY_LACK = Text(
    "Or else the deck lacks a card, and the pile ran out early. Not yet seen: {cards}.",
    "Ou bien il manque une carte au paquet, et la pioche s'est épuisée trop tôt. Pas encore "
    "vues : {cards}.",
)
NOT_IN_NEW_PILE = Text(
    "Then {player} has a {card} too many: the pile has run out, and the discards that replaced it "
    "had only {copies}.",
    "Ensuite, {player} a un {card} de trop : la pioche est épuisée, et la défausse qui l'a "
    "remplacée n'en avait que {copies}.",
)
RESHUFFLES_EARLY = Text(
    "The discards are emptied while the pile should still have cards.",
    "La défausse est vidée alors que la pioche devrait encore avoir des cartes.",
)
PILE_HAD_RUN_OUT = Text(
    "The pile had run out, so the discards must be shuffled and become the pile.",
    "La pioche était épuisée : la défausse, mélangée, doit devenir la pioche.",
)
THE_DISCARDS = Text("discards", "défausse")
THE_PILE = Text("pile", "pioche")
WRONG_CARDS = Text(
    "Cards in the {place}: {shown}, where there should be {expected}. Too many: {extra}. "
    "Missing: {missing}.",
    "Cartes dans la {place} : {shown}, au lieu de {expected}. En trop : {extra}. "
    "Manquantes : {missing}.",
)

# The end

ENDS_EARLY = Text(
    "The game names a winner, but no turtle is on the finish.",
    "Le jeu nomme un gagnant, alors qu'aucune tortue n'est à l'arrivée.",
)
GOES_ON = Text(
    "A turtle is on the finish, but the game goes on and names no winner.",
    "Une tortue est à l'arrivée, mais le jeu continue sans nommer de gagnant.",
)
OWNS = Text("{player} has {turtle}", "{player} a {turtle}")
WRONG_WINNER = Text(
    "The game names {shown} as the winner, in place of {expected}: {owners}.",
    "Le jeu fait gagner {shown}, alors que le gagnant est {expected} : {owners}.",
)

# A Python object

A_NEW_GAME = english_only("a class or a function that takes (players, seed)")
RAISED = english_only("an exception in {file}, {cause}")
NO_MEMBER = english_only("the game has no '{name}'")
UNREADABLE_MEMBER = english_only("'{name}' cannot be read: {cause}")
ONE_FOR_EACH = english_only("it has {found} items for {players} players")
REPEAT_WITH = english_only("To repeat it: {call}")
MOVES_NEED_SEED = english_only("moves are those of one game: give its seed too")
MOVE_NOT_IN_HAND = english_only(
    "move {turn}, {move}, is not in the hand: this seed now gives another game, which the referee "
    "played on"
)
A_FROM_POSITION = english_only("a function that takes (board, turtles, hands)")
NO_SECOND_RESHUFFLE = english_only("no game lasted until the pile ran out a second time")
ONLY_ONE_GAME = english_only("only one deal was played")
NOT_IN_A_POSITION = english_only("a position cannot show it: use check_game")
NEEDS_STRICT = english_only("illegal moves are offered only with strict=True")
NO_EXCEPTION = english_only("play({move}) must then raise an exception, but does not: {cause}.")
CHANGED_BY_ILLEGAL = english_only(
    "play({move}) then raises an exception, as it must, but it changes '{name}': {cause}."
)
PASTE_THIS = english_only("To repeat it, with no seed:")
GAME = english_only("game")
EXAMPLES = english_only("examples")

# The islands

ISLANDS_HAVE_NO_RULES = english_only("the islands have no house rules: leave out rules")
ROLLS_ARE_GIVEN = english_only("the referee says where the turtle lands")
AFTER_MOVE = english_only("Move {turn} of a game of {players} players: seat {seat} plays {move}.")
WRONG_MEMBER = english_only("'{name}' is then {shown}, where it should be {expected}.")
BEFORE_MOVE = english_only("Before it, hands = {hands}, disc = {disc} and touched = {touched}.")
WRONG_DEAL = english_only("The hands are {hands}. Each must have {size} cards, and none twice.")

# A program's lines

UNREADABLE_LINE = Text(
    "the line {line} cannot be read: {cause}", "la ligne {line} est illisible : {cause}"
)
PLAYER_LINE = Text(
    "write the player's number and turtle, as in '@player 1 red'",
    "écrivez le numéro du joueur et sa tortue, comme dans '@joueur 1 rouge'",
)
WINNER_LINE = Text(
    "write only the winner's number, as in '@winner 2'",
    "écrivez seulement le numéro du gagnant, comme dans '@gagnant 2'",
)
BOARD_LINE = Text(
    "write each square's number and its turtles, as in '@board 1: green yellow 3: red'",
    "écrivez le numéro de chaque case et ses tortues, comme dans '@plateau 1: vert jaune 3: rouge'",
)
HAND_LINE = Text(
    "write each card's colour and value, as in '@hand red+2 last-1'",
    "écrivez la couleur et la valeur de chaque carte, comme dans '@main rouge+2 dernière-1'",
)
NO_FINAL_BOARD = Text(
    "no @board line came between the last move and @winner",
    "il manque une ligne @plateau entre le dernier coup et @gagnant",
)
ANY_LINES = Text(
    "the lines of the next turn, or else @board and @winner",
    "les lignes du tour suivant, ou bien @plateau et @gagnant",
)
ASKS_WITHOUT = Text(
    "it asks for a move without printing {missing}", "il demande un coup sans afficher {missing}"
)
LINES_OR_WINNER = Text("@player and @hand, or else @winner", "@joueur et @main, ou bien @gagnant")

# A program's own questions

ENTER = Text("Enter", "Entrée")
THE_NUMBER_OF_PLAYERS = Text("the number of players", "le nombre de joueurs")
A_NEW_NUMBER = Text("a new number each time", "un nouveau nombre à chaque fois")
ANSWER = Text("{question} with {answer}", "{question} par {answer}")
QUESTIONS_ANSWERED = Text(
    "the referee answered its questions", "l'arbitre a répondu à ses questions"
)

# A program that gets no mark

_SAY_WHAT_TO_TYPE = Text(
    "Before each such question, print a line '@answer TEXT', and the referee will type that text",
    "Avant chacune de ces questions, affichez une ligne '@reponse TEXTE' : l'arbitre tapera "
    "ce texte",
)
UNANSWERED = Text(
    "it waits for the keyboard after the line {question}, and has not printed {missing}. "
    + _SAY_WHAT_TO_TYPE.en,
    "il attend le clavier après la ligne {question}, et n'a pas affiché {missing}. "
    + _SAY_WHAT_TO_TYPE.fr,
)
SEATS_MAY_BE_OURS = Text(
    "its turns do not go round the right number of players, but the referee had to guess the "
    "answer to {question}. " + _SAY_WHAT_TO_TYPE.en,
    "ses tours ne suivent pas le bon nombre de joueurs, mais l'arbitre a dû deviner la réponse à "
    "{question}. " + _SAY_WHAT_TO_TYPE.fr,
)
CARDS_MAY_BE_OURS = Text(
    "it does not play the cards that it is given, but the referee had to guess the answer to "
    "{question}. " + _SAY_WHAT_TO_TYPE.en,
    "il ne joue pas les cartes qu'on lui indique, mais l'arbitre a dû deviner la réponse à "
    "{question}. " + _SAY_WHAT_TO_TYPE.fr,
)
WAITS_IN_SILENCE = Text(
    "it waits for the keyboard before it has printed its lines. It must flush its output before "
    "it reads. In C, a format of scanf must not end with a space or with \\n",
    "il attend le clavier avant d'avoir affiché ses lignes. Il doit vider son tampon de sortie "
    "(flush) avant de lire. En C, un format de scanf ne doit finir ni par une espace ni par \\n",
)
ON_STANDARD_ERROR = Text(
    "before its first turn, it wrote on standard error:",
    "avant son premier tour, il a écrit sur la sortie d'erreur :",
)
ENDED_WITHOUT = Text(
    "it ended without printing {missing}", "il s'est arrêté sans afficher {missing}"
)
ENDED_WITHOUT_READING = Text("it ended without reading a move", "il s'est arrêté sans lire de coup")
NEVER_DEALS = Text("it never shows a first turn: {cause}", "il ne montre aucun tour : {cause}")
NEVER_MOVES = Text("it never makes a move: {cause}", "il ne joue aucun coup : {cause}")
SHOWS_THE_SAME = Text(
    "it asks again, or shows the same turn", "il redemande, ou montre le même tour"
)
COMPUTER_PLAYERS = Text(
    "it plays some turns itself, as with computer players: it must read every player's move",
    "il joue lui-même certains tours, comme si l'ordinateur était l'un des joueurs : il doit lire "
    "le coup de chaque joueur",
)

# A slip that spoils every turn

FROM_THE_TOP = Text(
    "@board lists each stack from the top. List stacks from the bottom up.",
    "@plateau donne chaque pile depuis le haut. Donnez les piles de bas en haut.",
)
PLACES_FROM_0 = Text(
    "The program counts the cards of a hand from 0. The line 1 must play the first card.",
    "Le programme compte les cartes de la main à partir de 0. S'il lit 1, il doit jouer la "
    "première.",
)
WINNERS_FROM_0 = Text(
    "@winner counts the players from 0, but @player counts them from 1.",
    "@gagnant compte les joueurs à partir de 0, alors que @joueur les compte à partir de 1.",
)
OTHER_TRACK = Text(
    "The program's track has {found} squares, in place of {squares}.",
    "La piste du programme a {found} cases, au lieu de {squares}.",
)
OTHER_HAND = Text(
    "The program deals hands of {found} cards, in place of {size}.",
    "Le programme donne des mains de {found} cartes, au lieu de {size}.",
)
OTHER_DECK = Text(
    "The program's deck has other cards: {cards}.", "Le paquet du programme diffère : {cards}."
)
FAMILIES = {
    "color": Text("colour", "couleur"),
    "last": Text("last", "dernière"),
    "any": Text("any", "joker"),
}
COPIES = Text(
    "{found} of each {kind} in place of {copies}", "{found} de chaque {kind} au lieu de {copies}"
)
ONLY_SOME_TABLES = Text(
    "The program does not give a turn to each player when there are {tables} of them. The number "
    "of players is its only argument.",
    "Le programme ne fait pas jouer chaque joueur quand ils sont {tables}. Le nombre de joueurs "
    "est son seul argument.",
)

# The report

NOT_REACHED = Text("no game reached it", "aucune partie ne l'a mise en jeu")
CANNOT_PLAY = Text("the referee cannot play it", "l'arbitre ne peut pas y jouer")
REPLAY = Text(
    "To repeat it, start the program with the argument {players}, {seeding}, and type these lines: "
    "{lines}.",
    "Pour le reproduire, lancez le programme avec l'argument {players}, {seeding}, et tapez ces "
    "lignes : {lines}.",
)
SEED_WITH_SRAND = Text(
    "seed its generator with srand({seed})", "initialisez son générateur avec srand({seed})"
)
SEED_WITH_RANDOM = Text(
    "seed its generator with random.seed({seed})",
    "initialisez son générateur avec random.seed({seed})",
)
SEED_IN_VARIABLE = Text(
    "set the variable TORTUES_GAME_SEED to {seed}", "donnez à TORTUES_GAME_SEED la valeur {seed}"
)
NO_LINES = Text("none", "aucune")
GAMES_NOT_COVERED = Text(
    "The games are a sample, so this does not cover every board. Nor does it cover secrecy, or the "
    "rest of the display.",
    "Les parties sont un échantillon : cela ne couvre pas tous les plateaux, ni le secret, ni le "
    "reste de l'affichage.",
)
GAMES_BRIEFLY_NOT_COVERED = Text("secrecy not covered", "secret non couvert")
GAMES_RIGHT = Text("Right in every game played.", "Aucune faute dans les parties jouées.")
