"""The order in which a report presents its entries, whatever the format."""

from __future__ import annotations

from collections import defaultdict

from proofcheck.audit.loading import natural
from proofcheck.report.model import Entry, Report

# A paper that names no headline results has this many of its lemmas on the first screen.
MOST_LISTED = 15


class Contents:
    """Each entry is in one of `main`, `errata`, `cited` and `supporting`. The other lists make the first screen."""

    def __init__(self, report: Report) -> None:
        entries = report.results
        self.errata = sorted((entry for entry in entries if entry.kind == "erratum"), key=lambda e: natural(e.id))
        self.cited = [entry for entry in entries if entry.kind == "citation"]
        self.users: dict[str, list[Entry]] = defaultdict(list)
        self.repairs: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            for used in entry.uses:
                self.users[used].append(entry)
        for erratum in self.errata:
            self.repairs[str(erratum.repaired_by)].append(erratum)

        lemmas = [entry for entry in entries if entry.kind == "lemma"]
        headlines = [report.by_id[id] for id in report.headlines if report.by_id[id].kind == "lemma"]
        if not headlines:
            final = [lemma for lemma in lemmas if not self.users[lemma.id]]
            headlines = lemmas if len(lemmas) <= MOST_LISTED else final[:MOST_LISTED]
        main = {entry.id: entry for entry in (*headlines, *(lemma for lemma in lemmas if lemma.standing != "holds"))}
        self.main = list(main.values())
        files = {file: rank for rank, file in enumerate(dict.fromkeys(lemma.place.file for lemma in lemmas))}
        self.supporting = [lemma for lemma in lemmas if lemma.id not in main]
        self.supporting.sort(key=lambda lemma: (files[lemma.place.file], lemma.place.line))
        self.checks = [check for entry in entries for check in entry.checks]

        self.prominent = [*self.main, *self.errata, *self.cited]
        self.holding, self.false, self.assumed, self.open = (
            [entry for entry in self.prominent if entry.standing == standing]
            for standing in ("holds", "false", "assumed", "open")
        )
        self.faulty = [entry for entry in self.prominent if not entry.ok]
