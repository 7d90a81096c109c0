"""The soft sensor's grids as scikit-learn and XGBoost search them."""

import time
import warnings

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits
from xgboost import XGBRegressor

INPUTS = ["pH", "pCO2 (bar)", "TAN (mg/L)"]
GRIDS = {
    "forest": (
        RandomForestRegressor(random_state=1),
        {
            "n_estimators": [300, 600],
            "max_depth": [None, 10, 20],
            "min_samples_leaf": [1, 2, 4],
            "max_features": ["sqrt", 0.8],
        },
    ),
    "xgboost": (
        XGBRegressor(n_jobs=1, random_state=1),
        {
            "n_estimators": [200, 400],
            "max_depth": [3, 5, 7],
            "learning_rate": [0.01, 0.05, 0.1],
            "subsample": [0.8, 1.0],
            "colsample_bytree": [0.8, 1.0],
        },
    ),
    "real-mlp": (
        MLPRegressor(random_state=1),
        {
            "hidden_layer_sizes": [(64,), (128,), (128, 64)],
            "alpha": [1e-4, 1e-3, 1e-2],
            "learning_rate_init": [1e-4, 1e-3],
            "activation": ["relu", "tanh"],
        },
    ),
}


def rows_of(log: pd.DataFrame) -> np.ndarray:
    """The z-scores of the complete rows, reactor by reactor, with the target last."""
    rows = log.sort_values("Reactor", kind="stable")[[*INPUTS, "VFA (mg/L)"]].dropna().to_numpy()
    return np.ascontiguousarray((rows - rows.mean(axis=0)) / rows.std(axis=0))


def search(name: str, rows: np.ndarray) -> tuple[float, float]:
    """The processor's seconds on three quarters of the rows, and the RMSE on the rest."""
    split = len(rows) * 3 // 4
    with (
        threadpool_limits(1),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        started = time.process_time()
        best = GridSearchCV(*GRIDS[name], cv=3, scoring="neg_mean_squared_error")
        best.fit(rows[:split, :-1], rows[:split, -1])
        seconds = time.process_time() - started
    return seconds, float(
        np.sqrt(np.mean((best.predict(rows[split:, :-1]) - rows[split:, -1]) ** 2))
    )
