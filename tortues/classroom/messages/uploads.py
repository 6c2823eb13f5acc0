"""Messages about what goes back to Moodle: the worksheet, and the archive of feedback."""

from tortues.common.messages import Text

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
    "le participant {number} n'est pas {name}, comme dans l'archive. Donnez le formulaire de ce "
    "devoir, avec les noms complets juste après les identifiants, et la colonne des groupes s'il "
    "y en a",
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
NO_GRADE_COLUMN = Text(
    "--fill-grades needs grades in points, and the column of the grade just before that of the "
    "maximum grade, as Moodle writes them",
    "--fill-grades demande des notes en points, et la colonne de la note juste avant celle de la "
    "note maximale, comme Moodle les écrit",
)
LEFT_TO_GRADE = Text(
    "left for you to grade, with no submission, no count or a memory error: {names}",
    "à noter vous-même, sans rendu, sans décompte ou avec une erreur de mémoire : {names}",
)
