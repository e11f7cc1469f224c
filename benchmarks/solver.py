"""The solver's accuracy, its speed and its hold on the event loop: python -m benchmarks.solver [step between pools]"""

import asyncio
import sys
import time
from itertools import product

from benchmarks.best_response import best_response, gap, honest
from engine.armournaut.autopilot.book import Book
from engine.armournaut.autopilot.duel import Duel
from engine.armournaut.dice import MAX_POOL, distribution
from engine.campaign.house_rules import Answering


async def longest_hold(book: Book, duel: Duel) -> float:
    """The most CPU time that a solve used between two turns of the loop, which other programs can't inflate."""
    solving = asyncio.create_task(asyncio.to_thread(book.solve, duel))
    longest, last = 0.0, time.process_time()
    while not solving.done():
        await asyncio.sleep(0.0005)
        longest, last = max(longest, time.process_time() - last), time.process_time()
    return longest


def main(step: int = 1) -> None:
    book = Book()
    for name, pool in (("First solve, with NumPy's import", 6), ("12 against 12", 12), ("30 against 30", 30)):
        print(f"{name}: the loop waits at most {asyncio.run(longest_hold(book, Duel((pool, pool)))) * 1000:.1f} ms")

    even = Duel((6, 6))
    strategy = book.look_up(even)[0]
    lies = sum(float(chance) * (1 - strategy.claims[real][real]) for real, chance in enumerate(distribution(6)))
    loss = best_response(even, 1, honest(6, 6)) - best_response(even, 1, strategy)
    print(f"6 against 6: it lies {lies:.0%} of the time, and an honest player gives away {loss:.2f}", flush=True)

    pools = sorted({*range(1, MAX_POOL, step), 12, MAX_POOL})
    measured = []
    for one, two, answering, one_stake, two_stake in product(pools, pools, Answering, (1, 2), (1, 2)):
        duel, book, began = Duel((one, two), answering, (one_stake, two_stake)), Book(), time.process_time()
        book.solve(duel)
        measured.append((max(one, two), time.process_time() - began, gap(duel, book.look_up(duel))))
    print("\n| Pools | Games | Mean CPU | Most CPU | Largest gain by best responses |\n" + "|---" * 5 + "|")
    for largest in (12, MAX_POOL):
        _, times, gaps = zip(*(each for each in measured if each[0] <= largest), strict=True)
        mean = sum(times) / len(times)
        print(f"| 1 to {largest} | {len(times)} | {mean:.3f} s | {max(times):.3f} s | {max(gaps):.4f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
