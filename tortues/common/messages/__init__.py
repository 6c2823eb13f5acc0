"""Messages in English and French, and tools to format them and to read what people type.

The modules of this package hold the messages, as `Text` constants. A message keeps both languages
until it is printed, when `translate` picks one.
"""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

LANGUAGES = ("en", "fr")
# Unicode's hyphens, dashes and minus sign, as a table for str.translate.
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


class Text(NamedTuple):
    """One message in both languages. Call it to fill in its ``{fields}``.

    >>> Text("Turn {n}", "Tour {n}")(n=3)
    Text(en='Turn 3', fr='Tour 3')
    """

    en: str
    fr: str

    def __call__(self, /, **fields: object) -> "Text":
        english = {name: translate(value, "en") for name, value in fields.items()}
        french = {name: translate(value, "fr") for name, value in fields.items()}
        return Text(self.en.format_map(english), self.fr.format_map(french))

    def capitalized(self) -> "Text":
        return Text(_capitalized(self.en), _capitalized(self.fr))


def _capitalized(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters unchanged."""
    return text[:1].upper() + text[1:]


def english_only(text: str) -> Text:
    """A message that only the library raises. It needs no French."""
    return Text(text, text)


def translate(value: object, language: str) -> str:
    """Return a `Text` in one language. For any other value, return ``str(value)``."""
    if isinstance(value, Text):
        return value.fr if language == "fr" else value.en
    return str(value)


def joined(items: Iterable[object], separator: Text | str = ", ") -> Text:
    """Like `str.join`, in both languages. The items may be `Text` or any other values."""
    parts = list(items)

    def join(language: str) -> str:
        return translate(separator, language).join(translate(part, language) for part in parts)

    return Text(join("en"), join("fr"))


def listed(items: Iterable[object]) -> Text:
    """Join items as in "a, b and c"."""
    *first, last = items
    if not first:
        return joined([last])
    return Text("{first} and {last}", "{first} et {last}")(first=joined(first), last=last)


def alternatives(items: Iterable[object]) -> Text:
    """Join items as in "a, b or c"."""
    *first, last = items
    if not first:
        return joined([last])
    return Text("{first} or {last}", "{first} ou {last}")(first=joined(first), last=last)


def number(value: float, decimals: int = 0) -> Text:
    """Format a number: "1,234.5" in English and "1 234,5" in French."""
    english = f"{value:,.{decimals}f}"
    return Text(english, english.replace(",", " ").replace(".", ","))


def short_number(value: float) -> Text:
    """Format a number without trailing zeros: "0.5" in English and "0,5" in French."""
    return Text(f"{value:g}", f"{value:g}".replace(".", ","))


def percent(share: float, decimals: int = 1) -> Text:
    """Format a fraction: 0.25 is "25.0%" in English and "25,0 %" in French."""
    return Text("{value}%", "{value} %")(value=number(100 * share, decimals))


def printable(text: object) -> str:
    """Escape the control characters in untrusted text, so that a terminal does not obey them."""
    return "".join(map(_printable_character, str(text)))


def _printable_character(char: str) -> str:
    if char.isprintable() or unicodedata.category(char) == "Zs":  # Zs is any kind of space
        return char
    return ascii(char).strip("'")


def shortened(text: str, columns: int) -> str:
    """Make untrusted text printable, and cut out its middle if it is wider than `columns`."""
    text = printable(text)
    has_wide_characters = any(unicodedata.east_asian_width(char) in ("W", "F") for char in text)
    limit = columns // 2 if has_wide_characters else columns
    if len(text) <= limit:
        return text
    kept = limit // 2 - 1
    return f"{text[:kept]}..{text[-kept:]}"


def quoted(value: object, limit: int = 60) -> str:
    """Like `repr`, but printable and cut after `limit` characters, for use in a message."""
    if isinstance(value, int) and value.bit_length() > 128:  # repr() refuses huge numbers
        return f"~2**{value.bit_length()}"
    try:
        text = value if isinstance(value, str) else repr(value)
    except ValueError:  # it holds such a number
        text = type(value).__name__
    short = printable(text[:limit])
    if len(text) > limit:
        short += "..."
    return f"'{short}'" if isinstance(value, str) else short


def unaccented(text: str) -> str:
    """Remove accents, and turn every kind of dash into "-"."""
    decomposed = unicodedata.normalize("NFKD", text).translate(_DASHES)
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def normalized(text: str) -> str:
    """Simplify typed text for comparison: lower case, no accents, and single spaces.

    >>> normalized("  Le  Lézard ")
    'le lezard'
    """
    if not text.isascii():
        text = unaccented(text)
    return " ".join(text.casefold().split())


_DID_YOU_MEAN = Text("did you mean '{name}'?", "vouliez-vous dire '{name}' ?")
_CHOOSE_FROM = Text("choose from {names}", "choisissez parmi {names}")


def hint(word: object, known: Iterable[Text | str]) -> Text:
    """Suggest the known word that is closest to an unknown one. If none is close, list them all."""
    import difflib  # slow to import, and only mistakes need it

    known = list(known)
    if isinstance(word, str):
        names = [translate(name, language) for name in known for language in LANGUAGES]
        spellings = {normalized(name): name for name in names}
        closest = difflib.get_close_matches(normalized(word[:60]), spellings, n=1)
        if closest:
            return _DID_YOU_MEAN(name=printable(spellings[closest[0]]))
    return _CHOOSE_FROM(names=joined(known))
