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
    "5.13 or later with Landlock enabled: on Windows, that is WSL 2, with Python outside /mnt. Or "
    "accept the risk, with --unconfined (in Python, unconfined=True)",
    "ce système ne peut pas tenir les programmes des étudiants à l'écart de vos fichiers : aucun "
    "n'a été lancé. Utilisez Linux 5.13 ou plus récent, avec Landlock activé : sous Windows, "
    "WSL 2, avec Python hors de /mnt. Ou acceptez le risque, avec --unconfined",
)
PYTHON_DOES_NOT_START = Text(
    "a confined Python does not start here ({cause}). A sandbox cannot read from a Windows drive "
    "under WSL, such as /mnt/c, or from a folder shared with a virtual machine. Install tortues "
    "and its environment in your Linux home, or accept the risk, with --unconfined",
    "un Python confiné ne démarre pas ici ({cause}). Un programme confiné ne peut lire ni un "
    "disque de Windows sous WSL, comme /mnt/c, ni un dossier partagé avec une machine virtuelle. "
    "Installez tortues et son environnement dans votre dossier personnel Linux, ou acceptez le "
    "risque, avec --unconfined",
)
EXPOSED = Text(
    "students' programs may read {given}, so they could reach {path}. Keep submissions, reports "
    "and the temporary folder (TMPDIR) elsewhere, or name a smaller folder in CC, CPATH or "
    "PYTHONPATH",
    "les programmes des étudiants peuvent lire {given}, et atteindraient donc {path}. Placez "
    "ailleurs les rendus, les rapports et le dossier temporaire (TMPDIR), ou nommez un dossier "
    "plus petit dans CC, CPATH ou PYTHONPATH",
)
NOEXEC = Text(
    "no program can run in the temporary folder {folder}, which is mounted noexec: set TMPDIR to "
    "another folder",
    "aucun programme ne peut s'exécuter dans le dossier temporaire {folder}, qui est monté en "
    "noexec : indiquez un autre dossier dans TMPDIR",
)
