"""All that tortues says, in English and in French, and how it reads what people type."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

LANGUAGES = ("en", "fr")
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


class Text(NamedTuple):
    """One message in both languages. Call it to fill in its ``{fields}``."""

    en: str
    fr: str

    def __call__(self, /, **fields: object) -> "Text":
        english = {name: translate(value, "en") for name, value in fields.items()}
        french = {name: translate(value, "fr") for name, value in fields.items()}
        return Text(self.en.format_map(english), self.fr.format_map(french))

    def capitalized(self) -> "Text":
        return Text(*(version[:1].upper() + version[1:] for version in self))


def english_only(text: str) -> Text:
    """A message that only the library raises. It needs no French."""
    return Text(text, text)


def translate(value: object, language: str) -> str:
    """A Text in one language; anything else as it prints."""
    if isinstance(value, Text):
        return value.fr if language == "fr" else value.en
    return str(value)


def joined(items: Iterable[object], separator: Text | str = ", ") -> Text:
    parts = list(items)
    return Text(
        *(
            translate(separator, lang).join(translate(part, lang) for part in parts)
            for lang in LANGUAGES
        )
    )


def listed(items: Iterable[object]) -> Text:
    """Items as in a sentence: a, b and c."""
    *first, last = items
    if not first:
        return joined([last])
    return Text("{first} and {last}", "{first} et {last}")(first=joined(first), last=last)


def alternatives(items: Iterable[object]) -> Text:
    """Items as a choice: a, b or c."""
    *first, last = items
    if not first:
        return joined([last])
    return Text("{first} or {last}", "{first} ou {last}")(first=joined(first), last=last)


def number(value: float, decimals: int = 0) -> Text:
    english = f"{value:,.{decimals}f}"
    return Text(english, english.replace(",", " ").replace(".", ","))


def short_number(value: float) -> Text:
    return Text(f"{value:g}", f"{value:g}".replace(".", ","))


def percent(share: float, decimals: int = 1) -> Text:
    return Text("{value}%", "{value} %")(value=number(100 * share, decimals))


def printable(text: object) -> str:
    """Somebody's text, with all that a terminal might obey spelled out."""
    return "".join(
        char if char.isprintable() or unicodedata.category(char) == "Zs" else ascii(char)[1:-1]
        for char in str(text)
    )


def shortened(text: str, columns: int) -> str:
    """Somebody's text, made safe, and cut in the middle if it is wider than that."""
    text = printable(text)
    if any(unicodedata.east_asian_width(char) in "WF" for char in text):
        columns //= 2
    if len(text) <= columns:
        return text
    return f"{text[: columns // 2 - 1]}..{text[-(columns // 2 - 1) :]}"


def quoted(value: object, limit: int = 60) -> str:
    """Somebody's value, made short and safe for a message."""
    if isinstance(value, int) and value.bit_length() > 128:  # repr() refuses huge numbers
        return f"~2**{value.bit_length()}"
    text = value if isinstance(value, str) else repr(value)
    short = printable(text[:limit]) + ("..." if len(text) > limit else "")
    return f"'{short}'" if isinstance(value, str) else short


def unaccented(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text).translate(_DASHES)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def normalized(text: str) -> str:
    """Text with its case, accents and kinds of dash and space evened out."""
    return " ".join((text if text.isascii() else unaccented(text)).casefold().split())


def hint(word: object, known: Iterable[Text | str]) -> Text:
    """What to add to "unknown word": the nearest known one, or else all of them."""
    import difflib  # slow to import, and only mistakes need it

    known = list(known)
    names = {
        normalized(translate(name, lang)): translate(name, lang)
        for name in known
        for lang in LANGUAGES
    }
    near = (
        difflib.get_close_matches(normalized(word[:60]), names, 1) if isinstance(word, str) else []
    )
    if near:
        question = Text("did you mean '{name}'?", "vouliez-vous dire '{name}' ?")
        return question(name=printable(names[near[0]]))
    choice = Text("choose from {names}", "choisissez parmi {names}")
    return choice(names=joined(known))
