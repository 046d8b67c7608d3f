"""Follows a page of the manual as a reader would. docs/testing.md gives the rules."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from manual import ROOT, Block
from stand_ins import runnable


def commands(script: str) -> Iterator[tuple[str, int]]:
    """Each command without its comment, and the status that it should have."""
    for line in script.replace("\\\n", "").splitlines():
        command, _, comment = line.partition("  # ")
        status = re.fullmatch(r"exits with (\d+)", comment)
        yield command.strip(), int(status[1]) if status else 0


def shows(shown: str, printed: str) -> bool:
    """Whether the text that a page shows, with its `...` and `<name>`, is what was printed."""
    wildcards = {"...\n": r"(?:.*\n)*", "...": ".*"}
    pattern = "".join(
        wildcards.get(piece, r"\S+") if number % 2 else re.escape(piece)
        for number, piece in enumerate(re.split(r"(^\.\.\.\n|\.\.\.|<\w+>)", shown, flags=re.M))
    )
    return re.fullmatch(pattern, printed) is not None


class Reader:
    """Has an empty home, and a directory that passes for a built checkout."""

    def __init__(self, build_dir: Path, folder: Path, variables: dict[str, str] | None = None):
        self.directory = folder / "checkout"
        self.directory.mkdir()
        (self.directory / "build").symlink_to(build_dir)
        (self.directory / "examples").symlink_to(ROOT / "examples")
        shutil.copy(ROOT / "LICENSE", self.directory)

        tools = folder / "bin"
        tools.mkdir()
        (tools / "tusk").symlink_to(build_dir / "tusk")
        for compiler in ("c++", "g++"):  # Optimizing would triple the time of these tests.
            (tools / compiler).write_text(f'#!/bin/sh\nexec {shutil.which("g++")} "$@" -O0 -g0\n')
            (tools / compiler).chmod(0o755)
        self.variables = (variables or os.environ) | {
            "HOME": str(folder),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "PATH": f"{tools}:{build_dir}/mrjob/venv/bin:{os.environ['PATH']}",
            "CXX": "c++",
            "LC_ALL": "C",
            "ROOT": str(ROOT),
            "PYTHON": sys.executable,
        }

    def follow(self, steps: list[Block]) -> None:
        printed = None
        for number, step in enumerate(steps):
            earlier, printed = printed, None
            if step.file:
                later = "".join(each.text for each in steps[number:] if each.language == "sh")
                assert step.file in later, f"{step.place}: no command uses {step.file}"
                (self.directory / step.file).write_text(step.text)
            elif step.language == "sh":
                printed = self.run(step.text, step.place)
            elif step.language == "text" and earlier is not None:
                assert shows(step.text, earlier), f"{step.place}: the output is\n{earlier}"
            elif step.language == "cmake":
                self.use_cmake(step)
            else:
                assert step.is_fragment, f"{step.place}: no test covers this; see docs/testing.md"

    def run(self, script: str, place: str) -> str:
        """Gives the standard output, or the standard error if there is none."""
        lines = [
            f"{command} && exit 1 || test $? = {status}" if status else runnable(command)
            for command, status in commands(script)
        ]
        result = subprocess.run(
            ["bash", "-ec", "\n".join(lines)],
            cwd=self.directory,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert result.returncode == 0, f"{place}:\n{result.stdout}{result.stderr}"
        return result.stdout or result.stderr

    def use_cmake(self, step: Block) -> None:
        """Completes the block to a project. Building Tusk in one is a long test of packaging."""
        project = self.directory / f"project{step.line}"
        project.mkdir()
        start = f"""
            cmake_minimum_required(VERSION 3.25)
            project(job CXX)
            add_executable(job "{ROOT}/examples/wordcount.cc")
        """
        text = step.text.replace("URL", ROOT.as_uri()).replace("COMMIT", "HEAD")
        (project / "CMakeLists.txt").write_text(start + text)
        script = f"cd {project.name}\ncmake -B build -G Ninja "
        if "FetchContent" in text:
            script += '-DFETCHCONTENT_SOURCE_DIR_TUSK="$ROOT"'
        else:
            script += "-DCMAKE_PREFIX_PATH=$HOME/.local\nninja -C build\nbuild/job ../LICENSE out"
        self.run(script, step.place)
