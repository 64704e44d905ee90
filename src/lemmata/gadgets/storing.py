"""Renews the stored certificates of the shipped gadgets that no longer replay."""

import argparse
import json
import lzma
from contextlib import suppress

from lemmata.files import write_text
from lemmata.gadgets import check_gadget
from lemmata_checkers import gadgets as trusted
from lemmata_checkers.errors import Rejected
from lemmata_proofs.gadget_proofs import PINS, UNREADABLE, covers, stored, stored_at
from lemmata_proofs.pins import fingerprint
from lemmata_spec.tmetacell import CERTIFIED, CLAIMS, GADGETS


def main() -> None:
    parser = argparse.ArgumentParser("python -m lemmata.gadgets.storing", description=__doc__)
    advice = "also record that each claim says what its certificate shows; read the claims first"
    parser.add_argument("--pin", action="store_true", help=advice)
    if parser.parse_args().pin:
        pins = {claim.id: fingerprint(claim) for claim in CLAIMS if claim.id in CERTIFIED}
        write_text(PINS, json.dumps(pins, indent=1) + "\n")
    for name, gadget in GADGETS.items():
        with suppress(*UNREADABLE, Rejected):
            covers(trusted.check_gadget(stored(name)), gadget)
            print(f"{name}: kept")
            continue
        result = check_gadget(gadget)
        if result.verdict != "proved" or result.certificate is None:
            raise SystemExit(f"{name} is {result.verdict}. {result.reason}")
        covers(trusted.check_gadget(result.certificate), gadget)
        text = json.dumps(result.certificate, separators=(",", ":"))
        size = stored_at(name).write_bytes(lzma.compress(text.encode()))
        print(f"{name}: stored, {size:,} bytes")


if __name__ == "__main__":
    main()
