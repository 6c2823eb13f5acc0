"""Messages about the reports that are written, and about what goes back to Moodle."""

from tortues.common.messages import Text

NOT_A_REPORT = Text(
    "it exists and is not a report of this kind: give the option the name of a new file",
    "il existe et n'est pas un rapport de ce type : donnez à l'option le nom d'un nouveau fichier",
)
PARTIAL_REPORT = Text(
    "{path} is unchanged. The results of this unfinished run are in {beside}.",
    "{path} est inchangé. Les résultats de cette exécution inachevée sont dans {beside}.",
)
ALSO_AN_INPUT = Text("it is also an input", "c'est aussi un fichier d'entrée")


# Messages about what goes back to Moodle: the worksheet, and the archive of feedback.


# The worksheet

WORKSHEET_NEEDS_CSV = Text(
    "--worksheet needs --csv, to name the file to write",
    "--worksheet demande --csv, pour nommer le fichier à écrire",
)
NOT_CSV = Text(
    "it is a workbook or an archive: save the worksheet as CSV",
    "c'est un classeur ou une archive : enregistrez le formulaire d'évaluation en CSV",
)
NOT_A_WORKSHEET = Text(
    "it is not Moodle's grading worksheet, which is a CSV file with a row of headings and a column "
    "of identifiers such as 'Participant 1234'",
    "ce n'est pas le formulaire d'évaluation de Moodle, un fichier CSV avec une ligne de titres et "
    "une colonne d'identifiants comme 'Participant 1234'",
)
OTHER_NAME = Text(
    "participant {number} is not {name}, as in the download. Give this assignment's worksheet, "
    "with the full names just after the identifiers, and the column of groups if there are groups",
    "le participant {number} ne s'appelle pas {name}, contrairement à ce qu'indique l'archive. "
    "Donnez le formulaire de ce devoir, avec les noms complets juste après les identifiants, et "
    "la colonne des groupes s'il y en a",
)
SAVE_IN_UTF8 = Text(
    "it is not in UTF-8, and the download's names do not confirm that it is in Windows-1252. Save "
    "it in UTF-8, or give it as Moodle wrote it",
    "il n'est pas en UTF-8, et les noms de l'archive ne confirment pas qu'il est en Windows-1252. "
    "Enregistrez-le en UTF-8, ou donnez-le tel que Moodle l'a écrit",
)
NO_ROW_MATCHES = Text(
    "none of its participants or groups is in the download: is it for another assignment?",
    "aucun de ses participants ou groupes n'est dans l'archive : est-il celui d'un autre devoir ?",
)
SIMILAR_GROUPS = Text(
    "several groups have the name {name}, or almost: rename one in Moodle",
    "plusieurs groupes portent le nom {name}, ou presque : renommez-en un dans Moodle",
)
NO_ROW = Text(
    "{name} has no row in the worksheet, so this result does not go back to Moodle",
    "{name} n'a pas de ligne dans le formulaire : ce résultat ne retourne pas dans Moodle",
)

# Both files

TWO_OUTPUTS = Text("two options name this file", "deux options désignent ce fichier")
NOT_FROM_MOODLE = Text(
    "--worksheet and --feedback-zip need Moodle's download, whose names have the participants' "
    "numbers",
    "--worksheet et --feedback-zip demandent l'archive de Moodle, dont les noms portent les "
    "numéros des participants",
)
TWO_SUBMISSIONS = Text(
    "{name} has the same number as another submission: give one download at a time",
    "{name} a le même numéro qu'un autre rendu : donnez une seule archive à la fois",
)

# The archive of feedback

NO_ZIP_FOR_GROUPS = Text(
    "--feedback-zip is refused for a download by groups: some versions of Moodle take a group's "
    "number for a participant's, and would give the page to another student",
    "--feedback-zip est refusé pour des rendus par groupes : certaines versions de Moodle prennent "
    "le numéro d'un groupe pour celui d'un participant, et donneraient la page à un autre étudiant",
)
ZIP_NEEDS_WORKSHEET = Text(
    "--feedback-zip needs --worksheet: without it, tortues cannot tell a group's number from a "
    "student's, and Moodle could give a page to the wrong person",
    "--feedback-zip demande --worksheet : sans lui, tortues ne distingue pas le numéro d'un groupe "
    "de celui d'un étudiant, et Moodle pourrait donner une page à la mauvaise personne",
)
GRADES_NEED_WORKSHEET = Text(
    "--fill-grades needs Moodle's grading worksheet: add --worksheet and --csv",
    "--fill-grades demande le formulaire d'évaluation de Moodle : ajoutez --worksheet et --csv",
)
COLUMNS_CHANGED = Text(
    "--fill-grades needs the worksheet's columns in Moodle's order, from 'Grade' to 'Last modified "
    "(grade)', with their dates: download it again",
    "--fill-grades demande les colonnes du formulaire dans l'ordre de Moodle, de la note à la date "
    "de sa dernière modification, avec leurs dates : téléchargez-le de nouveau",
)
NOT_IN_POINTS = Text(
    "--fill-grades needs grades in points, and this assignment is graded on a scale, or has no "
    "maximum grade",
    "--fill-grades demande des notes en points, or ce devoir est noté selon un barème, ou n'a pas "
    "de note maximale",
)
LEFT_TO_GRADE = Text(
    "left for you to grade, with no submission, no count or a memory error: {names}",
    "à noter vous-même (aucun rendu, rendu non évalué ou erreur de mémoire) : {names}",
)
GRADE_DOES_NOT_FIT = Text(
    "grades that were already filled are unchanged, but these do not fit the count. To replace "
    "one, empty its cell in the worksheet, and run the command again: {names}",
    "les notes déjà saisies sont inchangées, mais celles-ci ne correspondent pas au nombre de "
    "règles respectées. Pour en remplacer une, videz sa cellule dans le formulaire, et relancez la "
    "commande : {names}",
)
GRADE_AND_COUNT = Text("{name} has {grade} for {earned}", "{name} a {grade} au lieu de {earned}")
ZERO_IS_SKIPPED = Text(
    "recent versions of Moodle skip a grade of 0, so type it in Moodle for: {names}",
    "les versions récentes de Moodle ignorent une note de 0, donc saisissez-la dans Moodle pour : "
    "{names}",
)
LOCKED_IS_SKIPPED = Text(
    "Moodle will skip grades that cannot be changed. In its gradebook, first remove the lock or "
    "the override for: {names}",
    "Moodle ignorera les notes qui ne sont pas modifiables. Dans son carnet de notes, retirez "
    "d'abord le verrou ou la note imposée pour : {names}",
)
MAY_BE_LOCKED = Text(
    "the column 'Grade can be changed' has words that tortues does not know: {names}. Moodle will "
    "skip each row where it says no, unless you remove the lock or the override in its gradebook",
    "la colonne qui dit si la note est modifiable a des mots que tortues ne connaît pas : {names}. "
    "Moodle ignorera chaque ligne où elle dit non, sauf si vous retirez le verrou ou la note "
    "imposée dans son carnet de notes",
)
DATE_IS_SKIPPED = Text(
    "Moodle reads the date under 'Last modified (grade)' only in English. When you upload, tick "
    "'Allow updating records that have been modified more recently', or it will skip: {names}",
    "Moodle ne lit la date de dernière modification d'une note qu'en anglais. Lors du dépôt, "
    "autorisez la mise à jour des enregistrements modifiés plus récemment, sinon il ignorera : "
    "{names}",
)
