"""Time rivals in turn, so that a busy moment slows all of them alike."""

import statistics
import time


def race(*rivals, rounds=21, calls=1):
    """The median seconds per call of each rival, after one call to warm up."""
    seconds = [[] for _ in rivals]
    for _ in range(rounds + 1):
        for rival, times in zip(rivals, seconds, strict=True):
            start = time.perf_counter()
            for _ in range(calls):
                rival()
            times.append((time.perf_counter() - start) / calls)
    return [statistics.median(times[1:]) for times in seconds]


def heading(title):
    print(f"\n{title}\n\n| Work | Ours (ms) | Peer | Peer (ms) | Ratio | Target |")
    print("|---|--:|---|--:|--:|--:|")


def report(work, ours, peer, theirs, target=None):
    ratio = theirs / ours
    goal = "" if target is None else f"{target:g}" + ("" if ratio >= target else " (missed)")
    times = [f"{1e3 * t:.3g}" if t < 1 else f"{1e3 * t:,.0f}" for t in (ours, theirs)]
    print(f"| {work} | {times[0]} | {peer} | {times[1]} | {ratio:.1f} | {goal} |", flush=True)
