"""The three-tank cascade on numbalsoda and SciPy, restarted at each day's change of feed."""

import math
from collections.abc import Callable

import numba
import numbalsoda
import numpy as np
from scipy.integrate import odeint

TANKS = 3
TANK_VOLUME_M3 = 45.0
KINETICS = np.array([1.2, 0.74, 7100.0])
START = np.tile([1.8, 0.8, 1500.0, 10.0], TANKS)

Solver = Callable[[np.ndarray, float, float], np.ndarray]


def with_kinetics(feed: np.ndarray, kinetics: np.ndarray = KINETICS) -> np.ndarray:
    """What a solver takes: each day's flow and strength, then mu_max1, mu_max2 and K_s1."""
    return np.ascontiguousarray(np.hstack([feed, np.tile(kinetics, (len(feed), 1))]))


@numba.njit(fastmath=True, inline="always")
def rates(t: float, y: np.ndarray, dy: np.ndarray, feed: np.ndarray) -> None:
    """Equations 1 to 4 and 8 to 10 with the swine-farm parameters, but for those in `feed`."""
    dilution = feed[0] / TANK_VOLUME_M3
    season = 1.0 + 0.15 * math.sin(2.0 * math.pi * t / 365.0)
    x1_in, x2_in, s1_in, s2_in = 0.0, 0.0, feed[1], 10.0
    for tank in range(TANKS):
        i = 4 * tank
        x1, x2, s1, s2 = y[i], y[i + 1], y[i + 2], y[i + 3]
        growth1 = feed[2] * season * s1 / (feed[4] + s1) * x1
        growth2 = feed[3] * season * s2 / (9.28 + s2 + s2 * s2 / 256.0) * x2
        dy[i] = dilution * (x1_in - x1) + growth1
        dy[i + 1] = dilution * (x2_in - x2) + growth2
        dy[i + 2] = dilution * (s1_in - s1) - 42140.0 * growth1
        dy[i + 3] = dilution * (s2_in - s2) + 636.25 * growth1 - 268.0 * growth2
        x1_in, x2_in, s1_in, s2_in = x1, x2, s1, s2


@numba.cfunc(numbalsoda.lsoda_sig, fastmath=True)
def compiled_rates(t: float, y: np.ndarray, dy: np.ndarray, feed: np.ndarray) -> None:
    rates(t, y, dy, feed)


def compiled_solver(method: Callable) -> Solver:
    """The whole loop over days is compiled too, so that no Python runs while it is timed."""
    address = compiled_rates.address

    @numba.njit
    def solve(feed: np.ndarray, rtol: float, atol: float) -> np.ndarray:
        states = np.empty((len(feed), len(START)))
        y = START.copy()
        for day in range(len(feed)):
            span = np.array([float(day), day + 1.0])
            y = method(address, y, span, data=feed[day], rtol=rtol, atol=atol)[0][-1]
            states[day] = y
        return states

    return solve


def scipy_solver(feed: np.ndarray, rtol: float, atol: float) -> np.ndarray:
    """As the paper does it: odeint on a plain Python function."""

    def derivative(y: np.ndarray, t: float, today: np.ndarray) -> np.ndarray:
        dy = np.empty_like(y)
        rates.py_func(t, y, dy, today)
        return dy

    states = np.empty((len(feed), len(START)))
    y = START
    for day, today in enumerate(feed):
        y = odeint(derivative, y, [day, day + 1], args=(today,), rtol=rtol, atol=atol)[-1]
        states[day] = y
    return states


def solvers() -> dict[str, Solver]:
    return {
        "numbalsoda DOP853": compiled_solver(numbalsoda.dop853),
        "numbalsoda LSODA": compiled_solver(numbalsoda.lsoda),
        "SciPy odeint": scipy_solver,
    }
