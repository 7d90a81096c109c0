"""Rolling Gompertz calibration with SciPy, on the objective and the spans that Digestwin uses."""

import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.optimize import least_squares
from scipy.special import expit, logit

AGES = np.arange(60)


def responses(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each feed's gas at each age, and its slopes by the potential, the rate and the lag."""
    potential, rate, lag = values[:-1].reshape(-1, 3).T[:, :, None]
    pace = rate * np.e / potential
    exponent = pace * (lag - AGES - 1)
    inner = np.exp(np.minimum(exponent + 1, 50))
    share = np.exp(-inner)
    slope = -potential * share * inner
    curves = [potential * share, share - slope * exponent / potential, slope * exponent / rate]
    daily = np.diff([*curves, slope * pace], prepend=0) * (1 - values[-1]) ** AGES
    return daily[0], daily[1:].transpose(1, 2, 0)


def plant(seed: int, feeds: int, days: int) -> tuple[np.ndarray, np.ndarray]:
    """Each day's amounts, and a gas that follows them with 2 % of noise."""
    random = np.random.default_rng(seed)
    amounts = random.uniform(0.2, 1.8, (days, feeds)) * 60 / (2 + np.arange(feeds))
    potential = random.uniform(30, 120, feeds)
    curves = [potential, potential * random.uniform(0.1, 0.4, feeds), random.uniform(0, 1, feeds)]
    response, _ = responses(np.append(np.transpose(curves), 0.02))
    gas = np.einsum("fda,fa->d", by_age(amounts), response)
    return amounts, gas * random.normal(1, 0.02, days)


def by_age(amounts: np.ndarray) -> np.ndarray:
    padded = np.vstack([amounts[np.arange(-59, 0) % 7], amounts])
    return np.ascontiguousarray(sliding_window_view(padded.T, 60, axis=1)[:, :, ::-1])


class Window:
    def __init__(self, eaten: np.ndarray, gas: np.ndarray, spans: np.ndarray, noise: float) -> None:
        self.eaten, self.gas, self.noise = np.ascontiguousarray(eaten), gas, noise
        self.logarithmic = spans[1] > 0
        guess, self.low, high = np.where(self.logarithmic, np.log(spans + 1e-300), spans)
        self.width = high - self.low
        self.guess = logit((guess - self.low) / self.width)

    def values(self, logits: np.ndarray) -> np.ndarray:
        linear = self.low + expit(logits) * self.width
        return np.where(self.logarithmic, np.exp(linear), linear)

    def residuals(self, logits: np.ndarray) -> np.ndarray:
        response, _ = responses(self.values(logits))
        errors = (self.eaten @ response[:, :, None]).sum(axis=0)[:, 0] - self.gas
        return np.concatenate([errors / self.noise, (logits - self.guess) / 2])

    def jacobian(self, logits: np.ndarray) -> np.ndarray:
        values, place = self.values(logits), expit(logits)
        response, slopes = responses(values)
        curves = (self.eaten @ slopes).transpose(1, 0, 2).reshape(len(self.gas), -1)
        removal = (self.eaten @ (-AGES * response / (1 - values[-1]))[:, :, None]).sum(axis=0)
        chain = place * (1 - place) * self.width * np.where(self.logarithmic, values, 1)
        whole = np.hstack([curves, removal]) * chain / self.noise
        return np.vstack([whole, np.eye(len(logits)) / 2])


def roll(amounts: np.ndarray, gas: np.ndarray, every: int, exact: bool) -> tuple[float, float]:
    """The seconds, and the mean error of the next day's gas from day 100 on."""
    started = time.perf_counter()
    eaten = by_age(amounts)
    usual = gas[:30].mean() / amounts[:30].sum(axis=1).mean()
    own = [[1.2 * usual, usual / 4, 0.5], [usual / 100, usual / 500, 0], [30 * usual] * 2 + [10]]
    spans = np.hstack([np.tile(own, amounts.shape[1]), [[0.03], [0], [0.15]]])
    logits, noise, errors = None, 0.1 * gas[0], []
    for origin in range(0, len(gas), every):
        days = slice(max(0, origin - 89), origin + 1)
        window = Window(eaten[:, days], gas[days], spans, max(noise, 0.005 * gas[days].mean()))
        fits = [
            least_squares(
                window.residuals, start, window.jacobian if exact else "2-point", ftol=1e-3
            )
            for start in (window.guess if logits is None else logits, window.guess)
        ]
        fit = min(fits, key=lambda one: one.cost)
        logits, count = fit.x, len(window.gas)
        freedom = len(logits) - np.trace(np.linalg.inv(fit.jac.T @ fit.jac)) / 4
        noise = window.noise * np.linalg.norm(fit.fun[:count]) / np.sqrt(max(1, count - freedom))
        ahead = slice(max(origin + 1, 100), origin + 1 + every)
        response, _ = responses(window.values(logits))
        errors.extend(np.einsum("fda,fa->d", eaten[:, ahead], response) - gas[ahead])
    return time.perf_counter() - started, float(np.mean(np.abs(errors)))
