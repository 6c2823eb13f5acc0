"""Controls the random generators of the Python functions under test."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from types import ModuleType
from typing import Any

_SEED = 1


@contextmanager
def no_reseeding(functions: Iterable[object]) -> Iterator[None]:
    """Start the random generators from a fixed seed, and ignore the program's own seeds.

    The fixed seed makes a verdict repeatable. A deal that calls ``random.seed(int(time.time()))``
    is fair in real play, but here it would give thousands of equal deals in each second.
    """
    seeds = random.Random(_SEED)
    real_seed = random.Random.seed

    def ignore_seed(*arguments: object, **options: object) -> int:
        return 0

    def use_next_seed(generator: random.Random, *arguments: object, **options: object) -> None:
        real_seed(generator, seeds.getrandbits(64))

    with ExitStack() as undo:

        def replace_seed(owner: Any, replacement: Callable[..., object]) -> None:
            undo.callback(setattr, owner, "seed", owner.seed)
            owner.seed = replacement

        undo.callback(random.setstate, random.getstate())
        random.setstate(random.Random(seeds.getrandbits(64)).getstate())
        # After "from random import seed", a module has the function under its own name.
        namespaces = [vars(each) for each in list(sys.modules.values()) if type(each) is ModuleType]
        namespaces += [getattr(function, "__globals__", {}) for function in functions]
        seed_function = random.seed
        for names in namespaces:
            for name in [name for name, value in list(names.items()) if value is seed_function]:
                undo.callback(names.__setitem__, name, seed_function)
                names[name] = ignore_seed
        replace_seed(random.Random, use_next_seed)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(_SEED)
            replace_seed(numpy_random, ignore_seed)
        yield
