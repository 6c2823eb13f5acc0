"""A copy of a submission's own files."""

import os
import shutil
from pathlib import Path

from tortues import files


def copy_own_files(given: Path, target: Path) -> None:
    """A folder's files; or one file, and those beside it that it names."""
    if given.is_dir():
        shutil.copytree(given, target, copy_function=shutil.copyfile, ignore_dangling_symlinks=True)
        return
    source = files.read_bytes(given)
    target.mkdir()
    for path in Path(os.path.abspath(given)).parent.iterdir():
        if path.name == given.name or (path.is_file() and path.name in files.decoded(source)):
            shutil.copyfile(path, target / path.name)
