"""TabPFN beside the makers' package, on random weights in the format of the released files.

Run by itself, it writes the small fixtures of the tests into the folder that it is given.
"""

import json
import os
import sys
import time
import warnings
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from unittest import mock

import numpy as np
import torch
from tabpfn import TabPFNRegressor
from threadpoolctl import threadpool_limits

LEVELS = [0.0005, 0.05, 0.5, 0.95, 0.9995]
TOLERANCE = 1e-4
TABLE = files("tabpfn.architectures.shared") / "tabpfn_col_embedding.pt"

# Its first member, without the two steps that Digestwin leaves out.
PLAIN = {"FINGERPRINT_FEATURE": False, "FEATURE_SHIFT_METHOD": None}


@dataclass(frozen=True)
class Sizes:
    version: str
    layers: int
    heads: int
    per_token: int
    factor: int
    width: int = 192
    bars: int = 5000
    thinking_rows: int = 0
    encoder_units: int = 0


V2 = Sizes("v2", layers=12, heads=6, per_token=2, factor=4)
V2_5 = Sizes("v2.5", 18, heads=3, per_token=3, factor=2, thinking_rows=64, encoder_units=1024)
PARAMETERS = {"v2": 11_081_864, "v2.5": 10_186_760}


def random_tensors(sizes: Sizes) -> OrderedDict[str, torch.Tensor]:
    """None is zero, as the projections of an untrained network are: that would hide errors."""
    width, units = sizes.width, sizes.factor * sizes.width
    heads = (sizes.heads, width // sizes.heads, width)
    tensors = OrderedDict()

    def draw(name: str, *shape: int, gain: float = 1) -> None:
        tensors[name] = torch.randn(shape) * gain / shape[-1] ** 0.5

    def linear(name: str, outputs: int, inputs: int) -> None:
        draw(f"{name}.weight", outputs, inputs)
        draw(f"{name}.bias", outputs, gain=0.3 * outputs**0.5)

    if sizes.encoder_units:
        draw("encoder.5.mlp.0.weight", sizes.encoder_units, 2 * sizes.per_token, gain=2)
        draw("encoder.5.mlp.2.weight", width, sizes.encoder_units, gain=2)
        draw("add_thinking_tokens.row_token_values", sizes.thinking_rows, width, gain=width**0.5)
    else:
        draw("encoder.5.layer.weight", width, 2 * sizes.per_token, gain=2)
    linear("y_encoder.1.layer", width, 2)
    for index in range(sizes.layers):
        layer = f"transformer_encoder.layers.{index}"
        for among in ("features", "items"):
            draw(f"{layer}.self_attn_between_{among}._w_qkv", 3, *heads, gain=1.3)
            draw(f"{layer}.self_attn_between_{among}._w_out", *heads, gain=0.3)
        draw(f"{layer}.mlp.linear1.weight", units, width)
        draw(f"{layer}.mlp.linear2.weight", width, units, gain=0.7)
    linear("decoder_dict.standard.0", units, width)
    linear("decoder_dict.standard.2", sizes.bars, units)
    linear("feature_positional_embedding_embeddings", width, width // 4)
    return tensors


def write_checkpoint(sizes: Sizes, seed: int, path: Path) -> int:
    """Returns the count of its parameters."""
    torch.manual_seed(seed)
    tensors = random_tensors(sizes)
    count = sum(tensor.numel() for tensor in tensors.values())
    tensors["criterion.borders"] = torch.linspace(-2, 2, sizes.bars + 1).sinh()
    tensors["criterion.losses_per_bucket"] = torch.zeros(sizes.bars)
    tensors._metadata = OrderedDict({"": {"version": 1}})  # As Module.state_dict leaves it.
    config = {
        "emsize": sizes.width,
        "nlayers": sizes.layers,
        "nhead": sizes.heads,
        "nhid_factor": sizes.factor,
        "features_per_group": sizes.per_token,
        "num_buckets": sizes.bars,
        "max_num_classes": 0,
        "remove_duplicate_features": False,
        "dropout": 0.0,
    }
    checkpoint = {"state_dict": tensors, "config": config}
    if sizes.version == "v2":
        config |= {"task_type": "regression", "batch_size": 8, "seq_len": 2000}
        config |= {"aggregate_k_gradients": 1, "attention_init_gain": None, "max_num_features": 85}
        config |= {"adaptive_max_seq_len_to_max_full_table_size": 150_000}
    else:
        config |= {"seed": 42, "num_thinking_rows": sizes.thinking_rows, "encoder_type": "mlp"}
        config |= {"encoder_mlp_hidden_dim": sizes.encoder_units}
        checkpoint["architecture_name"] = "base"
    torch.save(checkpoint, path)
    return count


def make_case(seed: int, rows: int, queries: int, width: int) -> dict[str, np.ndarray]:
    """With a skewed feature, one with ties, and queries outside the range of the rest."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows + queries, width))
    x[:, 0] = np.exp(x[:, 0] / 2 + x[:, 1] / 3)
    x[:, 1] = np.round(4 * x[:, 1]) / 4
    x[-2:] *= 5
    y = 3 + x[:, 0] * np.sin(x[:, 1]) + 0.1 * random.normal(size=len(x))
    x = np.round(x * 1024) / 1024
    return {"features": x[:rows], "targets": y[:rows].round(4), "queries": x[rows:]}


def write_case(case: dict[str, np.ndarray], path: Path) -> None:
    lists = {key: values.ravel().tolist() for key, values in case.items()} | {"levels": LEVELS}
    path.write_text(json.dumps(lists, separators=(",", ":")) + "\n")


def fitted(checkpoint: Path, case: dict[str, np.ndarray], mode: str) -> TabPFNRegressor:
    model = TabPFNRegressor(
        n_estimators=1, model_path=checkpoint, device="cpu", fit_mode=mode, inference_config=PLAIN
    )
    return model.fit(case["features"], case["targets"])


def answers(checkpoint: Path, case: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    model = fitted(checkpoint, case, "fit_preprocessors")
    full = model.predict(case["queries"], output_type="full")
    # In single precision, its running sum of the bars moves the outermost levels by 1e-4.
    bars, logits = full["criterion"].double(), full["logits"].double()
    return {
        "means": full["mean"].astype(float),
        "quantiles": np.stack([bars.icdf(logits, level) for level in LEVELS], axis=1),
        "log_probabilities": logits.log_softmax(-1).numpy(),
    }


def seconds(checkpoint: Path, case: dict[str, np.ndarray], mode: str) -> tuple[float, float]:
    """The processor time of fitting, with the network already built, and of predicting."""
    started = time.process_time()
    model = fitted(checkpoint, case, mode)
    middle = time.process_time()
    model.predict(case["queries"])
    return middle - started, time.process_time() - middle


def compare(run: Callable[..., tuple], scratch: Path, seed: int) -> Iterator[tuple[str, ...]]:
    """The rows of the table. `run` runs one of our programs."""
    os.environ["TABPFN_MODEL_CACHE_SIZE"] = "2"
    warnings.filterwarnings("ignore", "Running on CPU")
    torch.set_num_threads(1)
    yield (
        *("TabPFN: context, predicted rows, inputs", "The makers' package", "Digestwin"),
        *("Speed (must 1x, aim 2x)", "Predicting alone", "Largest difference (must 1e-4)"),
    )
    case_file, bars_file = scratch / "case.json", scratch / "bars"
    for sizes in (V2, V2_5):
        checkpoint = scratch / f"tabpfn-{sizes.version}-regressor.ckpt"
        assert write_checkpoint(sizes, seed, checkpoint) == PARAMETERS[sizes.version]
        for shape in ((100, 100, 3), (500, 500, 3), (1000, 500, 10)):
            case = make_case(seed, *shape)
            write_case(case, case_file)
            runs, plain, cached = [], [], []
            with threadpool_limits(1):
                theirs = answers(checkpoint, case)
                for _ in range(3):
                    runs.append(run("bench-tabpfn", checkpoint, TABLE, case_file, bars_file)[0])
                    plain.append(seconds(checkpoint, case, "fit_preprocessors"))
                    cached.append(seconds(checkpoint, case, "fit_with_cache"))
            ours = runs[0] | {"log_probabilities": np.log(np.fromfile(bars_file))}
            difference = max(np.abs(theirs[key].ravel() - ours[key]).max() for key in theirs)
            assert difference <= TOLERANCE, difference
            # Rows that all got one answer would agree whatever became of their features.
            assert theirs["log_probabilities"].std(axis=0).mean() > 1000 * TOLERANCE

            fit_s, predict_s = (min(own[key] for own in runs) for key in ("fit_s", "predict_s"))
            peer_s = min(map(sum, plain + cached))
            yield (
                f"{sizes.version}: {', '.join(map(str, shape))}",
                *(f"{peer_s:.2f} s", f"{fit_s + predict_s:.2f} s"),
                f"{peer_s / (fit_s + predict_s):.1f}x",
                f"{min(second for _, second in cached) / predict_s:.1f}x",
                f"{difference:.0e}",
            )


def write_fixtures(folder: Path) -> None:
    torch.manual_seed(1)
    table = torch.randn(4, 40).T  # Its strides are not the usual ones.
    torch.save(table, folder / "table.pt")
    small = {"layers": 2, "width": 16, "bars": 12}
    for sizes in (
        replace(V2, **small, heads=4),
        replace(V2_5, **small, heads=2, thinking_rows=5, encoder_units=24),
    ):
        checkpoint = folder / f"{sizes.version}.ckpt"
        write_checkpoint(sizes, 1, checkpoint)
        case = make_case(1, 107, 11, 6)
        case["features"][:, 2] = case["queries"][:, 2] = 1
        loader = "tabpfn.architectures.tabpfn_v2_5.load_column_embeddings"
        with mock.patch(loader, return_value=table):
            theirs = {key: values.round(7) for key, values in answers(checkpoint, case).items()}
        write_case(case | theirs, folder / f"{sizes.version}.json")


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))
