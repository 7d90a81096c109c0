"""Synthetic plant logs with drift, stoppages, outliers, gaps and a feedstock that comes late."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter


def remembered(values: np.ndarray, kept: float) -> np.ndarray:
    return lfilter([1 - kept], [1, -kept], values, zi=[kept * values[:9].mean()])[0]


def plant(seed: int, days: int) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    day = np.arange(days)
    log = pd.DataFrame(index=pd.date_range("2000-01-03", periods=days, name="Date"))
    running = np.ones(days)
    for start in random.integers(days, size=random.integers(1, 2 + days // 200)):
        running[start : start + random.integers(2, 10)] = 0

    gas = np.zeros(days)
    count = random.integers(2, 5)
    for index in range(count):
        level = np.exp(lfilter([1], [1, -0.97], random.normal(0, random.uniform(0.02, 0.07), days)))
        week = np.where(day % 7 < 5, 1, random.choice([1, 0.6, 0.1]))
        feed = 10 * level * week * running * random.lognormal(0, random.uniform(0.05, 0.3), days)
        if index == count - 1:
            feed *= day > random.integers(days // 2, days - 40)
        drift = np.exp(np.cumsum(random.normal(0, random.uniform(0.002, 0.012), days)))
        load = feed * random.uniform(40, 150) * drift * random.lognormal(0, 0.05, days)
        slow = random.uniform(0, 0.4)
        quick_days = np.exp(random.uniform(np.log(0.7), np.log(12)))
        gas += (1 - slow) * remembered(load, np.exp(-1 / quick_days)) + slow * remembered(
            load, 0.95
        )
        log[f"Feed {index + 1} (t/d)"] = feed

    gas *= (1 + 0.06 * np.sin(day / 58)) * random.normal(1, random.uniform(0.01, 0.06), days)
    faulty = random.random(days) < random.choice([0, 0.01])
    gas[faulty] *= random.choice([0, 0.3, 2.5], faulty.sum())
    gas[random.random(days) < 0.02] = np.nan
    log["Biogas (m3/d)"] = gas
    for name, usual, spread in (("pH", 7.4, 0.03), ("Digester temperature (degC)", 38, 0.2)):
        log[name] = usual + lfilter([1], [1, -0.9], random.normal(0, spread, days))
    log["Synthetic"] = 1
    return log.round(2)
