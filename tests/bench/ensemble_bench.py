"""Ensembles beside numbalsoda in a loop, their memory, and the operating diagram."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numbalsoda
import numpy as np
import pandas as pd
import three_tank_peer

Cli = Callable[..., tuple[dict, float, float]]
Rows = list[tuple[str, ...]]

DAYS = 10_000
RANGES = {"mu_max1": "1:1.4", "mu_max2": "0.6:0.88", "K_s1": "5000:9000"}
VARY = [word for key, span in RANGES.items() for word in ("--vary", f"{key}={span}")]
PERCENTILES = (5, 25, 50, 75, 95)


def speed(cli: Cli, scratch: Path, states: list[str]) -> Rows:
    """With 21 members, each percentile is one of them, so its error is a member's own."""
    out, runs = scratch / "fan.csv", scratch / "runs.csv"
    cli("simulate", "--days", DAYS, "--out", out)
    feed = pd.read_csv(out)[["Q_in_m3_d", "S1_in_mg_L"]].to_numpy()
    study = ("ensemble", "--days", DAYS, *VARY, "--out", out)
    outputs = [word for state in states for word in ("--output", state)]
    cli(*study, "--members", 21, "--feeds", "same", *outputs, "--table", f"runs={runs}")
    fan = pd.read_csv(out)
    ours = np.array([fan[[f"{state}_p{p:02}" for state in states]] for p in PERCENTILES])
    inputs = [
        three_tank_peer.with_kinetics(feed, member)
        for member in pd.read_csv(runs)[list(RANGES)].to_numpy()
    ]
    solve = three_tank_peer.compiled_solver(numbalsoda.dop853)

    def fan_at(rtol: float) -> np.ndarray:
        return np.percentile([solve(own, rtol, rtol / 1000) for own in inputs], PERCENTILES, axis=0)

    truth = fan_at(1e-12)

    def error(found: np.ndarray) -> str:
        return f"{np.max(np.abs(found - truth) / (truth + 1e-3)):.1e}"

    # The machine's pace drifts, so the peer is timed between our runs.
    cases = {
        "all on one feed, like the peer (must 30x, aim 60x)": ("--feeds", "same"),
        "each drawing its own feed": (),
        "each also with its own volume": ("--vary", "volume=120:150"),
    }
    peers, seconds = [], {label: [] for label in cases}
    for _ in range(5):
        for label, options in cases.items():
            started = time.perf_counter()
            for own in inputs:
                solve(own, 1e-6, 1e-9)
            peers.append((time.perf_counter() - started) * 1000 / len(inputs))
            seconds[label].append(cli(*study, "--members", 1000, *options)[1])
    peer = statistics.median(peers)
    rows = [
        ("1,000 runs of 10,000 days", "Time", "Largest relative error", "Speed"),
        ("numbalsoda DOP853", f"{peer:.1f} s", error(fan_at(1e-6)), "1x"),
    ]
    for label, times in seconds.items():
        own = statistics.median(times)
        accuracy = error(ours) if "same" in cases[label] else ""
        rows.append((f"**Digestwin**, {label}", f"{own:.2f} s", accuracy, f"{peer / own:.1f}x"))
    return rows


def growth(cli: Cli, scratch: Path) -> Rows:
    rows = [("On one thread", "Time", "Peak memory")]

    def add(label: str, *arguments: object) -> None:
        _, seconds, megabytes = cli(*arguments, "--out", scratch / "out.csv")
        rows.append((label, f"{seconds:.2f} s", f"{megabytes:.0f} MB"))

    for members, days in ((1000, 1000), (10_000, 1000), (1000, 10_000), (10_000, 10_000)):
        size = ("--members", members, "--days", days)
        add(f"{members:,} members of {days:,} days", "ensemble", *size, *VARY)
    for preset, members in (("buffered", 1000), ("adm1-bsm2", 32)):
        size = ("--members", members, "--days", 365, "--random-feed")
        add(f"`{preset}`, {members:,} members of 365 days", "ensemble", "--preset", preset, *size)
    for preset, points in (("well-loaded", 100), ("buffered", 100), ("adm1-bsm2", 40)):
        label = f"Diagram of `{preset}`, {points} x {points}"
        add(label, "diagram", "--preset", preset, "--points", points)
    return rows
