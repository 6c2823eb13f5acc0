import json
from pathlib import Path

import pytest
from helpers import write


@pytest.fixture
def edited(folder):
    """Write one of the right programs, with some pairs of old and new text replaced."""

    def edit(name, *pairs, to=None, encoding="utf-8"):
        source = Path(__file__).with_name("programs").joinpath(name).read_text(encoding="utf-8")
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in source
            source = source.replace(old, new)
        return write(to or name, source, encoding)

    return edit


@pytest.fixture
def check(tortues):
    """The JSON report, with the exit status and the list of broken rules added."""

    def run(*arguments):
        run = tortues("check", *arguments, "--json")
        report = json.loads(run.out)
        broken = [rule for rule, verdict in report["rules"].items() if not verdict["passed"]]
        return report | {"status": run.status, "broken": broken}

    return run
