"""A six-parameter fit of three tanks to three years: ours, and SciPy's around numbalsoda."""

import math
import os
import time
from collections.abc import Callable
from pathlib import Path

import numba
import numbalsoda
import numpy as np
import pandas as pd
from scipy.optimize import least_squares

DAYS = 1095
STARTS = 4
WARM_UP_DAYS = 20
NOISE = {"CH4_Prod_L_d": 0.02, "VFA_tank1_mg_L": 0.05}
LABORATORY_DAYS = 3
SCENARIO = "preset = 'well-loaded'\nstart = 'given'\n[parameters]\nQ_in_cv = 0.2\nS1_in_cv = 0.15\n"

# The truth, the guess and the bounds.
UNKNOWNS = {
    "mu_max1": (1.5, 1.2, 0.05, 10),
    "mu_max2": (0.6, 0.74, 0.05, 10),
    "K_s1": (9000, 7100, 50, 100000),
    "K_s2": (7, 9.28, 0.1, 200),
    "K4": (230, 245.8125, 10, 2000),
    "season_amplitude": (0.1, 0.15, 0.01, 0.9),
}
_, GUESS, LOW, HIGH = np.log(np.array(list(UNKNOWNS.values()), float)).T

Cli = Callable[..., tuple[dict, float, float]]


@numba.njit(fastmath=True, inline="always")
def methanogenesis(t: float, x2: float, s2: float, p: np.ndarray) -> float:
    season = 1.0 + p[5] * math.sin(2.0 * math.pi * t / 365.0)
    return p[1] * season * s2 / (p[3] + s2 + s2 * s2 / 256.0) * x2


@numba.cfunc(numbalsoda.lsoda_sig, fastmath=True)
def rates(t: float, y: np.ndarray, dy: np.ndarray, p: np.ndarray) -> None:
    """`p` holds the unknowns, and then the day's flow and strength."""
    dilution = p[6] / 45.0
    season = 1.0 + p[5] * math.sin(2.0 * math.pi * t / 365.0)
    x1_in, x2_in, s1_in, s2_in = 0.0, 0.0, p[7], 10.0
    for i in range(0, 12, 4):
        x1, x2, s1, s2 = y[i], y[i + 1], y[i + 2], y[i + 3]
        growth1 = p[0] * season * s1 / (p[2] + s1) * x1
        growth2 = p[1] * season * s2 / (p[3] + s2 + s2 * s2 / 256.0) * x2
        dy[i] = dilution * (x1_in - x1) + growth1
        dy[i + 1] = dilution * (x2_in - x2) + growth2
        dy[i + 2] = dilution * (s1_in - s1) - 42140.0 * growth1
        dy[i + 3] = dilution * (s2_in - s2) + 636.25 * growth1 - 268.0 * growth2
        x1_in, x2_in, s1_in, s2_in = x1, x2, s1, s2


def compiled_twin(method: Callable) -> Callable:
    address = rates.address

    @numba.njit
    def readings(values: np.ndarray, feed: np.ndarray, rtol: float) -> np.ndarray:
        found = np.zeros((len(feed), 2))
        y = np.array([1.8, 0.8, 1500.0, 10.0] * 3)
        p = np.concatenate((values, feed[0]))
        for day in range(len(feed)):
            p[6:] = feed[day]
            span = np.array([float(day), day + 1.0])
            y = method(address, y, span, data=p, rtol=rtol, atol=rtol * 1e-3)[0][-1]
            for i in range(0, 12, 4):
                growth = methanogenesis(day + 1.0, y[i + 1], y[i + 3], p)
                found[day, 0] += 45000 * 22.414e-3 * p[4] * growth
            found[day, 1] = 60 * y[3]
        return found

    return readings


def noisy_log(cli: Cli, scratch: Path, random: np.random.Generator) -> pd.DataFrame:
    truth = "".join(f"{key} = {values[0]}\n" for key, values in UNKNOWNS.items())
    (scratch / "truth.toml").write_text(SCENARIO + truth)
    run = scratch / "truth.csv"
    cli("simulate", "--scenario", scratch / "truth.toml", "--days", DAYS, "--out", run)
    kept = ["Time", "Q_in_m3_d", "S1_in_mg_L", "COD_in_mg_L", *NOISE, "Synthetic"]
    log = pd.read_csv(run)[kept]
    for column, noise in NOISE.items():
        log[column] *= 1 + noise * random.normal(size=DAYS)
    log.loc[log.index % LABORATORY_DAYS != 0, "VFA_tank1_mg_L"] = np.nan
    return log


def speed(cli: Cli, bench: Cli, scratch: Path, seed: int) -> list[tuple[str, ...]]:
    """The peer is told the noise, and neither ranks sensitivities nor gives intervals."""
    random = np.random.default_rng(seed)
    log = noisy_log(cli, scratch, random)
    feed = np.ascontiguousarray(log[["Q_in_m3_d", "S1_in_mg_L"]])
    measured = log[list(NOISE)].to_numpy(copy=True)
    measured[:WARM_UP_DAYS] = np.nan
    starts = [GUESS, *np.clip(GUESS + random.uniform(-1.4, 1.4, (STARTS - 1, 6)), LOW, HIGH)]
    twins = {
        "DOP853": compiled_twin(numbalsoda.dop853),
        "LSODA": compiled_twin(numbalsoda.lsoda),
    }

    def errors(logs: np.ndarray, twin: Callable, rtol: float) -> np.ndarray:
        ratios = np.maximum(twin(np.exp(logs), feed, rtol), 1e-9) / measured
        return (np.log(ratios) / list(NOISE.values()))[~np.isnan(measured)]

    def loss(logs: np.ndarray) -> float:
        return float(np.sum(8 * (np.hypot(1, errors(logs, twins["DOP853"], 1e-10) / 2) - 1)))

    def fit(twin: Callable) -> tuple[float, np.ndarray]:
        errors(GUESS, twin, 1e-5)
        began = time.process_time()
        # Its tolerances are about as loose as ours.
        settings = {"loss": "soft_l1", "f_scale": 2, "diff_step": 1e-3, "ftol": 1e-4}
        ends = [
            least_squares(errors, start, bounds=(LOW, HIGH), args=(twin, 1e-5), **settings)
            for start in starts
        ]
        return time.process_time() - began, min(ends, key=lambda end: end.cost).x

    (scratch / "guess.toml").write_text(SCENARIO)
    log.to_csv(scratch / "log.csv", index=False)
    requests = [f"{key}={low}:{high}" for key, (_, _, low, high) in UNKNOWNS.items()]
    ours = bench("calibrate", scratch / "log.csv", scratch / "guess.toml", *requests)[0]
    arguments = [word for request in requests for word in ("--fit", request)]
    arguments += ["--scenario", scratch / "guess.toml", "--test-from", "none", "--flagged", "keep"]
    before = os.times().children_user + os.times().children_system
    cli("calibrate", scratch / "log.csv", *arguments)
    whole = os.times().children_user + os.times().children_system - before

    found = {f"SciPy around numbalsoda {name}": fit(twin) for name, twin in twins.items()}
    fastest = min(seconds for seconds, _ in found.values())
    values = np.log(ours["values"][: len(UNKNOWNS)])
    found["**Digestwin** (must 10x, in about a second)"] = (ours["seconds"], values)
    found["`calibrate`, from start to exit"] = (whole, values)
    return [
        (
            "Six parameters, three years, four starts",
            "CPU time",
            "Loss",
            "Speed over the fastest peer",
        ),
        *(
            (name, f"{1000 * seconds:.0f} ms", f"{loss(logs):.1f}", f"{fastest / seconds:.3g}x")
            for name, (seconds, logs) in found.items()
        ),
    ]
