import gc
import statistics
import time


def side_by_side(*runs, rounds=7, clock=time.perf_counter):
    """The median seconds of each. They take turns, so that a busy moment falls on all alike."""
    times = [[] for _ in runs]
    for _ in range(rounds):
        for run, taken in zip(runs, times, strict=True):
            gc.collect()
            started = clock()
            run()
            taken.append(clock() - started)
    return [statistics.median(taken) for taken in times]
