"""Draw the manual's pictures of the games again: python docs/pictures/draw.py"""

from pathlib import Path

from tortues import Board, Islands, Race, play, svg

PICTURES = {
    "race": play(Race(4, seed=7), ["random"] * 4, max_turns=9),
    "boxed": Board.parse("1:GYP 3:RB", "boxed"),
    "islands": play(Islands(3, seed=4), ["greedy"] * 3, max_turns=6),
}

for name, drawn in PICTURES.items():
    for suffix, language in (("", "en"), ("-fr", "fr")):
        path = Path(__file__).with_name(f"{name}{suffix}.svg")
        path.write_text(svg(drawn, language) + "\n", encoding="utf-8")
