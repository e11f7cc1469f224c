"""Every reader of text or files, on repetitive input at its limit and at ten times that. It needs Linux:

python -m benchmarks.parsers [a word from the rows to run]

Each row runs in a process of its own, under a cap on memory and time. It fails if any is over its budget.
"""

import gc
import resource
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.large_files import CAMPAIGNS, ROSTERS, SHEETS
from benchmarks.rig import ms, print_table
from bot.cogs.files import giving_way
from engine.campaign.file.reading import read
from engine.campaign.roster.characters import CampaignCast
from engine.campaign.roster.headings import Roster
from engine.campaign.roster.plan import plan_import
from engine.campaign.roster.upload import read_upload
from engine.refusal import Refusal
from tests.support.parsers import MARKS, ODD, PARSERS

REFUSING, READING, MEGABYTES = 0.3, 1.0, 200  # the budgets: seconds of CPU, and memory gained
_CAP_BYTES, _CAP_SECONDS = 2**30, 300
_INPUTS: dict[str, dict[str, Any]] = {"Text": PARSERS, "Roster": ROSTERS, "Sheet": SHEETS, "Campaign": CAMPAIGNS}


@dataclass
class Cost:
    seconds: float
    refused: bool
    held: float = 0  # the longest that no other thread could run
    megabytes: float = 0
    unit: str = ""

    @property
    def is_over(self) -> bool:
        return self.seconds > (REFUSING if self.refused else READING) or self.megabytes > MEGABYTES


def _timed(parse: Callable[[Any], object], given: object) -> Cost:
    def cpu() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.thread_time() + children.ru_utime + children.ru_stime

    began = cpu()
    try:
        parse(given)
    except Refusal:
        return Cost(cpu() - began, refused=True)
    return Cost(cpu() - began, refused=False)


def _texts(name: str, times: int) -> Iterator[tuple[str, str]]:
    """Each word and mark of the parser's, repeated: alone, with a space or a comma, and after good input."""
    parser = PARSERS[name]
    size = parser.limit * times
    yield "accents", "\u0301" * (size // 2) + "\u0316" * (size // 2)
    yield "starterx99", ("Add " + "starterx99" * 150 * times + ", Remove 2H" * 220 * times)[:size]
    units = [*MARKS, *ODD, *(word + end for word in parser.words for end in ("", " ", ", ")), *parser.samples]
    for unit in units + [f"{sample}{end}" for sample in parser.samples for end in ",\n"]:
        for start in ("", *parser.samples):
            for room in {size, min(size, 4000 * times)}:
                yield unit, start + unit * ((room - len(start) - 1) // len(unit)) + "x"


def _text(name: str, times: int) -> Cost:
    before, worst = _fresh_peak(), Cost(0, refused=False)
    for unit, text in _texts(name, times):
        cost = _timed(PARSERS[name].parse, text)
        if cost.seconds > worst.seconds:
            worst = Cost(cost.seconds, cost.refused, cost.seconds, unit=unit)
    worst.megabytes = _status("VmHWM") - before
    return worst


def _upload(data: bytes) -> None:
    players = {10**17 + n: f"Player {n}" for n in range(5000)}
    if isinstance(roster := read_upload(data, None), Roster):
        plan_import(roster, CampaignCast(1, 10**17, True, True, {}, players, frozenset()))


def _file(parse: Callable[[bytes], object], data: bytes) -> Cost:
    """Read it on a thread, as the bot does, while this one sees how long it is kept waiting."""
    costs: list[Cost] = []
    before, held = _fresh_peak(), 0.0
    reader = threading.Thread(target=lambda: costs.append(giving_way(partial(_timed, parse, data))))
    last = time.process_time()
    reader.start()
    while True:
        time.sleep(0.001)
        held, last = max(held, time.process_time() - last), time.process_time()
        if not reader.is_alive():
            return Cost(costs[0].seconds, costs[0].refused, held, _status("VmHWM") - before)


def _fresh_peak() -> float:
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")
    return _status("VmHWM")


def _status(field: str) -> float:
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0]) / 1024


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_CAP_BYTES, _CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (_CAP_SECONDS, _CAP_SECONDS))


def _capped(measure: Callable[[], Cost]) -> Cost:
    with ProcessPoolExecutor(1, get_context("fork"), _cap) as process:
        try:
            return process.submit(measure).result()
        except (BrokenProcessPool, MemoryError):
            return Cost(_CAP_SECONDS, refused=False, megabytes=_CAP_BYTES / 2**20)


def _measure(kind: str, name: str, times: int) -> Cost:
    if kind == "Text":
        return _capped(partial(_text, name, times))
    data = _INPUTS[kind][name](times)
    return _capped(partial(_file, read if kind == "Campaign" else _upload, data))


def main(wanted: str = "") -> None:
    table, over = [], []
    for kind, which in ((kind, which) for kind, inputs in _INPUTS.items() for which in inputs):
        if wanted in (name := f"{kind}: {which}"):
            costs = [_measure(kind, which, times) for times in (1, 10)]
            over += [name] * any(each.is_over for each in costs)
            outcomes = (f"{'refused' if each.refused else 'read'} in {ms(each.seconds)}" for each in costs)
            held, memory = max(each.held for each in costs), max(each.megabytes for each in costs)
            worst = f", worst of {costs[0].unit[:12]!r}" if costs[0].unit else ""
            table.append((name + worst, *outcomes, ms(held), f"{memory:.0f} MB"))
    print_table(("Input", "At the limit", "Ten times that", "Longest hold", "Memory gained"), *table)
    sys.exit(f"Over budget: {'; '.join(over)}" if over else None)


if __name__ == "__main__":
    main(*sys.argv[1:])
