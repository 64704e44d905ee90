"""The text of a gadget's check is shown on an audit's page too, where there are no options."""

from lemmata.effort import Effort
from lemmata.gadgets.judging import judge
from lemmata_spec.gadget_file import read_gadget

LEAKY = """lemmata gadget 1
name: leaky
puzzle: waterwalk
provenance: ours
symmetries: turn

tile
exits: W, E, S
~~~~~
~~~~~
.2..~
~~.~~
~~~~~
"""


def test_an_account_counts_the_states_that_it_leaves_out_and_names_no_option():
    account = judge(read_gadget(LEAKY), Effort.QUICK, 0, None)["account"]
    assert " more\n" in account and "--json" not in account
