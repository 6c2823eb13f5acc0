"""Many games between built-in bots, wholly in C."""

from collections.abc import Sequence

from tortues.race.native.binding import c_rules, ffi, lib
from tortues.race.native.search import solved
from tortues.race.values.rules import as_rules

BOTS = ("random", "greedy", "expert")
PATHS = ("one by one", "baseline", "AVX2", "AVX-512")


def best_path() -> str:
    return PATHS[int(lib.tt_best_path())]


def play_batch(
    bots: Sequence[str],
    rules: str,
    seed: int,
    games: range,
    max_turns: int,
    path: str = PATHS[-1],
    lane_turns: int = 100,
) -> tuple[list[int], int, dict[int, int]]:
    """Play without the GIL. Returns wins in sixtieths, unfinished games and games by length."""
    # The histogram has an entry for every length, so a far limit is approached in stages.
    limit = min(max_turns, 4 * lane_turns)
    table = ffi.NULL if set(bots) == {"random"} else solved(as_rules(rules))
    in_c = c_rules(rules)
    while True:
        batch = {
            "seed": seed,
            "odds": table,
            "max_turns": limit,
            "rules": in_c[0],
            "players": len(bots),
            "bot": [BOTS.index(name) for name in bots],
            "path": PATHS.index(path),
            "lane_turns": lane_turns,
        }
        lengths = ffi.new("uint64_t[]", limit + 1)
        tally = ffi.new("tt_tally *", {"lengths": lengths})
        lib.tt_play_batch(ffi.new("tt_batch *", batch), games.start, len(games), tally)
        if not tally.unfinished or limit == max_turns:
            histogram = {length: count for length, count in enumerate(lengths) if count}
            return list(tally.wins[0 : len(bots)]), tally.unfinished, histogram
        limit = min(max_turns, 16 * limit)
