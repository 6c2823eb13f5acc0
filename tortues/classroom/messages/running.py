"""Messages about the limits on a student's program while it runs."""

from tortues.common.messages import Text

OUT_OF_MEMORY = Text("it took more than {limit} MB", "il a pris plus de {limit} Mo")
WROTE_TOO_MUCH = Text(
    "it wrote more than {limit} MB, most of it to {file}",
    "il a écrit plus de {limit} Mo, surtout dans {file}",
)
TOO_MANY_FILES = Text("it made more than {limit} files", "il a créé plus de {limit} fichiers")

CANNOT_SUPERVISE = Text(
    "the limits on a program's time and memory cannot be enforced ({cause})",
    "les limites de temps et de mémoire d'un programme ne peuvent pas être appliquées ({cause})",
)
CANNOT_CONFINE = Text(
    "this system cannot keep students' programs away from your files, so none was run. Use Linux "
    "5.13 or later with Landlock enabled: on Windows, that is WSL 2. Or accept the risk, with "
    "--unconfined (in Python, unconfined=True)",
    "ce système ne peut pas tenir les programmes des étudiants à l'écart de vos fichiers : aucun "
    "n'a été lancé. Utilisez Linux 5.13 ou plus récent, avec Landlock activé : sous Windows, "
    "WSL 2. Ou acceptez le risque, avec --unconfined",
)
