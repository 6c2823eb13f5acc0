"""Messages about the failure of a user's program, or of the machine that runs it."""

from tortues.common.messages import Text

# The program

CRASHED = Text("it crashed: {how}", "il a planté : {how}")
EXITED = Text("it exited", "il a quitté")
EXITED_WITH = Text(
    "it exited with status {status} and no answer",
    "il a quitté avec le code {status}, sans réponse",
)
READ_INPUT = Text(
    "it read standard input, and waits for the keyboard",
    "il a lu l'entrée standard, et attend le clavier",
)
WAITS_FOR_KEYBOARD = Text("it waits for the keyboard", "il attend le clavier")
AT_LINE = Text("line {line}: {cause}", "ligne {line} : {cause}")

# The machine

MACHINE = Text("a fault of this machine: {cause}", "un problème de cette machine : {cause}")
DISK_FULL = Text("no space left in {folder}", "plus de place dans {folder}")
NO_MEMORY = Text("no memory left", "plus de mémoire")
PROCESS_LOST = Text(
    "a process of tortues was lost ({how})", "un processus de tortues est perdu ({how})"
)
