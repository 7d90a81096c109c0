"""The window study's networks in PyTorch, at its fastest here: oneDNN's LSTM and fused AdamW."""

import copy
import time

import numpy as np
import torch

BATCH = 32
UNITS = 32


def train(inputs: np.ndarray, targets: np.ndarray, seed: int, epochs: int) -> tuple[float, float]:
    """The seconds that it takes, and the best RMSE on the last sixth of the sequences."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    started = time.perf_counter()
    x, y = torch.from_numpy(inputs), torch.from_numpy(targets)
    split = len(y) * 5 // 6
    layer = torch.nn.LSTM(x.shape[2], UNITS, batch_first=True)
    head = torch.nn.Linear(UNITS, 1)
    model = torch.nn.ModuleList([layer, head])
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.003, weight_decay=0.1, fused=True)

    def answer(batch: torch.Tensor) -> torch.Tensor:
        return head(layer(batch)[0][:, -1]).squeeze(1)

    best, checkpoint = float("inf"), None
    for _ in range(epochs):
        for batch in torch.randperm(split).split(BATCH):
            optimiser.zero_grad()
            torch.nn.functional.huber_loss(answer(x[batch]), y[batch], delta=2).backward()
            optimiser.step()
        with torch.no_grad():
            rmse = (answer(x[split:]) - y[split:]).square().mean().sqrt().item()
        if rmse < best:
            best, checkpoint = rmse, copy.deepcopy(model.state_dict())
    model.load_state_dict(checkpoint)
    return time.perf_counter() - started, best
