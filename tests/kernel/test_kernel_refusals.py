import ast
import json
import subprocess
import sys
from pathlib import Path

import kernel_misuses
import pytest
from kernel_misuses import MISUSES, outcome, outcomes

import proofcheck

ENGINE = Path(proofcheck.__file__).parent
REFUSALS = {"Refused", "SortError", "no theorem", "sat"}
# Here it is Python that refuses.
BY_PYTHON = {
    "an unknown name": "KeyError",
    "a fact of one's own": "TypeError",
    "replaced": "TypeError",
    **dict.fromkeys(("changed", "stripped", "unpickled past its class"), "AttributeError"),
    **dict.fromkeys(("its claim changed", "its definition changed"), "AttributeError"),
}


@pytest.mark.parametrize("rule, name", [(rule, name) for rule in MISUSES for name in MISUSES[rule]])
def test_a_misuse_gives_no_theorem(rule, name):
    assert outcome(MISUSES[rule][name]) in ({BY_PYTHON[name]} if name in BY_PYTHON else REFUSALS)


def test_the_same_is_refused_without_assertions():
    done = subprocess.run([sys.executable, "-O", kernel_misuses.__file__], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == {"optimized": 1, "outcomes": outcomes()}


def syntax(folder):
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            yield file, node


def test_no_check_of_the_trusted_layers_is_an_assertion():
    for layer in ("formula", "kernel", "proof"):
        assert [file for file, node in syntax(ENGINE / layer) if isinstance(node, ast.Assert)] == []


def test_only_the_kernel_certifies():
    files = [*ENGINE.rglob("*.py"), *(ENGINE.parent / "lemmas").rglob("*.py")]

    def mentioning(word):
        return {file.relative_to(ENGINE.parent) for file in files if word in file.read_text(encoding="utf-8")}

    assert {file.parent for file in mentioning("_certify")} == {Path("proofcheck/kernel")}
    assert {file.name for file in mentioning("object.__new__")} == {"terms.py", "theorem.py"}
