"""ADM1 on adm1-numba, restarted at each change of flow."""

import numpy as np
from adm1_numba import DEFAULT_F0, DEFAULT_U0, run_stage

FLOW = 23

# The first of its states, by our names. Both solvers start there, near the steady state.
NAMES = (
    "X_xc X_ch X_li X_pr S_su S_aa S_fa S_va S_bu S_pro S_ac S_h2 S_ch4 S_IN S_gas_h2 S_gas_ch4 "
    "X_su X_aa X_fa X_c4 X_pro X_ac X_h2 S_gas_co2 S_IC S_cat S_an"
)
START = dict(zip(NAMES.split(), DEFAULT_U0, strict=False))


def solve(flows: np.ndarray, tolerance: float) -> np.ndarray:
    """Every state at the end of every day."""
    state, feed = DEFAULT_U0.copy(), DEFAULT_F0.copy()
    starts = np.flatnonzero(np.diff(flows, prepend=-1))
    days = []
    for start, end in zip(starts, [*starts[1:], len(flows)], strict=True):
        feed[FLOW] = flows[start]
        states = run_stage(state, end - start + 0.5, feed, 1.0, tolerance, tolerance / 100)[0]
        state = states[-1].copy()
        days.append(states[1:])
    return np.vstack(days)
