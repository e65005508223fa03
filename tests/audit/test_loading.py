import os

import pytest

from proofcheck import InputError
from proofcheck.audit.importing import homes
from proofcheck.audit.loading import load


def lemma_file(id, more=""):
    return f"from proofcheck import *\n{more}\nit = Lemma({id!r}, claim='x == x')\n"


def test_a_folder_of_loose_files_that_import_each_other(write, tmp_path):
    write("part10.py", lemma_file("ten", "from part2 import it as other"))
    write("part2.py", lemma_file("two", "more = {'k': [(Lemma('nested', claim='x == x'),)]}"))
    write("env/pyvenv.cfg", "")
    write("env/broken.py", "1/0")
    write(".hidden/broken.py", "1/0")
    assert list(load(tmp_path).items) == ["nested", "two", "ten"]


def test_one_module_of_a_package_loads_without_its_broken_neighbour(write):
    write("my-paper/__init__.py", "")
    write("my-paper/broken.py", "def (")
    write("my-paper/base.py", lemma_file("base"))
    top = write(
        "my-paper/top.py",
        """
        from proofcheck import Lemma, use
        from . import base
        top = Lemma("top", claim="x == x", proof=[use(base.it)])
        """,
    )
    assert list(load(top).items) == ["base", "top"]
    with pytest.raises(InputError, match=r"broken.py:1: SyntaxError"):
        load(top.parent)


@pytest.mark.parametrize("name", ["json.py", "pytest.py", "section 2.1.py", "lemmas.txt"])
def test_a_file_of_any_name_loads_and_replaces_no_module(write, name):
    assert list(load(write(name, lemma_file("a"))).items) == ["a"]
    assert hasattr(__import__("json"), "loads") and __import__("pytest") is pytest


def test_an_edit_that_keeps_size_and_time_is_seen(write):
    path = write("edited.py", lemma_file("a"))
    before = path.stat()
    load(path)
    write("edited.py", lemma_file("b"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(load(path).items) == ["b"]


def test_the_neighbours_of_an_installed_paper_are_left_to_python(write, tmp_path, monkeypatch):
    write("site/neighbouring_package/__init__.py", "")
    paper = write("site/installed_paper/__init__.py", lemma_file("a"))
    monkeypatch.syspath_prepend(tmp_path / "site")
    load(paper.parent)
    assert "installed_paper" in homes() and "neighbouring_package" not in homes()


def test_two_papers_with_one_file_name(write):
    first, second = write("one/same.py", lemma_file("a")), write("two/same.py", lemma_file("b"))
    assert [list(load(path).items) for path in (first, second, first)] == [["a"], ["b"], ["a"]]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("a = Lemma(\n'a',\ngiven=['x > 0'],\nclaim='sqr(x) > 0')", r"bad.py:5: .*sqrt.*\n +sqr\(x\) > 0\n +\^"),
        ("n = Notation()\nn.define(\n'f(x)',\n'x +')", r"bad.py:5: "),
        ("def f():\n  return 1/0\nf()", r"bad.py:3: ZeroDivisionError"),
        ("import sys\nsys.exit(0)", r"bad.py:3: SystemExit"),
        ("a = Lemma('a', claims='x == x')", r"bad.py:2: TypeError.*claims"),
        ("a = Lemma('a', claim='x == x', proof=['x == x'])", r"bad.py:2: .*not a proof step"),
        ("a = Lemma('a', claim='x == x')\nb = Lemma('a', claim='y == y')", r"bad.py:3: the id 'a' is taken.*bad.py:2"),
        ("e = Erratum('e', claim='x > x', repaired_by='a')", r"bad.py:2: .*the object, not its id"),
        ("Lemma('unnamed', claim='x == x')", "no lemmas found"),
    ],
)
def test_a_fault_is_reported_with_its_place(write, source, message):
    with pytest.raises(InputError, match=message):
        load(write("bad.py", f"from proofcheck import *\n{source}"))


def test_a_headline_result_must_exist(write, tmp_path):
    write("titled.py", lemma_file("main", "paper = Paper('Title', results=['mian'])"))
    with pytest.raises(InputError, match="did you mean main"):
        load(tmp_path)


def test_a_misspelt_paper_suggests_the_nearest():
    with pytest.raises(InputError, match="did you mean kmeans"):
        load("kmaens")
