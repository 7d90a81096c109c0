"""The published `lag` recipe in Python, on a run that `digestwin-cli simulate` wrote."""

import time
from pathlib import Path

import pandas as pd
from sklearn.metrics import r2_score, root_mean_squared_error
from xgboost import XGBRegressor

LAGS = (1, 2, 3, 5, 10, 15, 20)


def train_lag(run_file: Path) -> dict[str, float]:
    """Only the fit and the prediction are timed, on one thread."""
    run = pd.read_csv(run_file).iloc[100:]
    methane = run["CH4_Prod_L_d"]
    today = run[["S1_in_mg_L", "Q_in_m3_d", "Temp_Factor"]].assign(
        I_S1=run["Temp_Factor"] * run["S1_in_mg_L"], I_Q=run["Temp_Factor"] * run["Q_in_m3_d"]
    )
    lagged = today.drop(columns="I_Q").assign(CH4=methane)
    lags = {f"{name}_{lag}": lagged[name].shift(lag) for name in lagged for lag in LAGS}
    x = today.assign(**lags).dropna()
    y = methane[x.index]
    test_from = len(x) * 4 // 5
    validation_from = test_from * 9 // 10

    started = time.perf_counter()
    model = XGBRegressor(
        n_estimators=5000,
        learning_rate=0.01,
        max_depth=12,
        subsample=0.7,
        colsample_bytree=0.7,
        early_stopping_rounds=100,
        n_jobs=1,
    )
    validation = (x.iloc[validation_from:test_from], y.iloc[validation_from:test_from])
    model.fit(
        x.iloc[:validation_from], y.iloc[:validation_from], eval_set=[validation], verbose=False
    )
    predicted = model.predict(x.iloc[test_from:])
    return {
        "seconds": time.perf_counter() - started,
        "r2": r2_score(y.iloc[test_from:], predicted),
        "rmse": root_mean_squared_error(y.iloc[test_from:], predicted),
    }
