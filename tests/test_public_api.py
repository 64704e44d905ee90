from importlib.metadata import version

import pytest

import lemmata


def test_every_public_name_exists():
    assert len(lemmata.__all__) > 80
    assert [name for name in lemmata.__all__ if not hasattr(lemmata, name)] == []
    assert not hasattr(lemmata, "nothing_of_the_kind")


def test_the_version_is_printed(run):
    assert run("--version").out == f"lemmata {version('lemmata')}\n"


@pytest.mark.parametrize("option", ["--timeout 0", "--timeout nan", "--jobs 0", "--json --table"])
def test_a_senseless_option_is_bad_input(run, option):
    ran = run("audit", *option.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
