"""Measures Digestwin beside its peers, and prints the tables of docs/performance.md."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import adm1_peer
import calibration_bench
import ensemble_bench
import gompertz_peer
import lstm_peer
import numpy as np
import pandas as pd
import plants
import sensor_peer
import surrogate_peer
import three_tank_peer

MEASURE = Path(__file__).with_name("measure.py")
WEEK = ("--feed-plan", "--horizon", 7)
STATES = ("X1_tank{}_g_L", "X2_tank{}_g_L", "S1_tank{}_mg_L", "S2_tank{}_mmol_L")
STATE_COLUMNS = [state.format(tank) for tank in (1, 2, 3) for state in STATES]


def table(*rows: tuple[str, ...]) -> None:
    print()
    for row in (rows[0], ("---",) * len(rows[0]), *rows[1:]):
        print("| " + " | ".join(row) + " |", flush=True)


class Bench:
    def __init__(self, programs: Path, scratch: Path, seed: int) -> None:
        self.programs = programs
        self.scratch = scratch
        self.seed = seed

    def run(self, program: str, *arguments: object) -> tuple[dict, float, float]:
        """The program's JSON, its seconds from start to exit, and its peak memory in MB."""
        command = [sys.executable, "-S", MEASURE, self.programs / program, *map(str, arguments)]
        ended = subprocess.run(command, capture_output=True, text=True, check=True)
        seconds, megabytes = map(float, ended.stderr.splitlines()[-1].split())
        return json.loads(ended.stdout or "{}"), seconds, megabytes

    def cli(self, *arguments: object) -> tuple[dict, float, float]:
        return self.run("digestwin-cli", *arguments, "--json", "--threads", 1, "--seed", self.seed)

    def simulate(self, days: int) -> Path:
        path = self.scratch / f"{days}.csv"
        self.cli("simulate", "--days", days, "--out", path)
        return path

    def solve(self, scenario: str, tolerance: float) -> tuple[dict, pd.DataFrame]:
        file, out = self.scratch / "scenario.toml", self.scratch / "ours.csv"
        file.write_text(scenario)
        return self.run("bench-engine", "solver", file, out, tolerance)[0], pd.read_csv(out)

    def adm1(self) -> None:
        """Each solver is judged by its own tight run, as the two models differ a little."""
        start = "".join(f"{key}_start = {value}\n" for key, value in adm1_peer.START.items())
        scenario = f"model = 'adm1'\nfeed_file = 'flow.csv'\n[parameters]\n{start}"
        rows = []
        for label, flows in (
            (
                "365 days, new flow daily (must 3x, aim 10x)",
                np.random.default_rng(self.seed).normal(170, 20, 365),
            ),
            ("200 days, constant feed (must 2x, aim 4x)", np.full(200, 170.0)),
        ):
            pd.Series(flows, np.arange(len(flows)) + 1, name="Q_in").to_csv(
                self.scratch / "flow.csv", index_label="Day"
            )
            ours, run = self.solve(scenario, 1e-6)
            states = list(adm1_peer.START)
            our_error = (run[states] / self.solve(scenario, 1e-9)[1][states] - 1).abs().max().max()
            truth = adm1_peer.solve(flows, 1e-8)  # Any tighter, and it fails.
            # The peer gets the loosest tolerance at which it is as accurate.
            for tolerance in 10 ** -np.arange(4, 7.1, 0.5):
                error = np.max(np.abs(adm1_peer.solve(flows, tolerance) / truth - 1))
                if error <= our_error:
                    break
            peer = statistics.median(
                timeit.repeat(partial(adm1_peer.solve, flows, tolerance), number=1, repeat=11)
            )
            rows.append(
                (
                    label,
                    f"{1000 * peer:.3g} ms; {error:.1e}",
                    f"{1000 * ours['states_s']:.3g} ms; {our_error:.1e}",
                    f"{peer / ours['states_s']:.1f}x",
                    f"{1000 * ours['whole_s']:.3g} ms",
                )
            )
        table(
            ("ADM1", "adm1-numba: time; error", "Digestwin", "Speed", "With outputs and audits"),
            *rows,
        )

    def calibration(self) -> None:
        engine = partial(self.run, "bench-engine")
        table(*calibration_bench.speed(self.cli, engine, self.scratch, self.seed))

    def ensemble(self) -> None:
        table(*ensemble_bench.speed(self.cli, self.scratch, STATE_COLUMNS))
        table(*ensemble_bench.growth(self.cli, self.scratch))

    def solver(self) -> None:
        run_file = self.simulate(10_000)
        feed = three_tank_peer.with_kinetics(pd.read_csv(run_file)[["Q_in_m3_d", "S1_in_mg_L"]])
        peers = three_tank_peer.solvers()
        truth = peers["numbalsoda DOP853"](feed, 1e-12, 1e-14)

        def error(states: np.ndarray) -> str:
            return f"{np.max(np.abs(states - truth) / (np.abs(truth) + 1e-3)):.1e}"

        rows = []
        for name, solve in peers.items():
            solve(feed[:2].copy(), 1e-6, 1e-9)  # Compiles.
            seconds = []
            for _ in range(1 if name.startswith("SciPy") else 21):
                started = time.perf_counter()
                states = solve(feed, 1e-6, 1e-9)
                seconds.append(time.perf_counter() - started)
            rows.append((name, statistics.median(seconds), error(states)))
        fastest = min(row[1] for row in rows)

        ours, run = self.solve(f"feed_file = '{run_file}'", 1e-6)
        our_error = error(run[STATE_COLUMNS].to_numpy())
        rows.append(("**Digestwin** (must 5x, aim 10x)", ours["states_s"], our_error))
        rows.append(("Digestwin, with all outputs and audits", ours["whole_s"], our_error))
        table(
            (
                "Three tanks, 10,000 days",
                "Time",
                "Largest relative error",
                "Speed over the fastest peer",
            ),
            *((name, f"{1000 * s:.1f} ms", off, f"{fastest / s:.2g}x") for name, s, off in rows),
        )

    def surrogate(self) -> None:
        run_file = self.simulate(10_000)
        peer = surrogate_peer.train_lag(run_file)
        rows = [("Python XGBoost, `lag`", peer["seconds"], peer)]
        for label, *arguments in (
            (
                "**`lag`** (must 2x with R2 within 0.003, aim 3x)",
                "lag",
                "--set",
                "explained_days=1",
            ),
            ("`lag`, with SHAP for its default 50 days", "lag"),
            (
                "**`auto`**, with SHAP (must 100x at a quarter of the RMSE, aim 300x at a tenth)",
                "auto",
            ),
        ):
            result, seconds, _ = self.cli("surrogate", "--data", run_file, "--recipe", *arguments)
            rows.append((label, seconds, result["metrics"]))
        rows.append(("Persistence", None, result["persistence"]))
        table(
            ("Surrogate", "Time", "R2", "RMSE (NL/d)", "Speed over the peer"),
            *(
                (
                    name,
                    f"{s:.3g} s" if s else "",
                    f"{m['r2']:.5f}",
                    f"{m['rmse']:.3g}",
                    f"{peer['seconds'] / s:.1f}x" if s else "",
                )
                for name, s, m in rows
            ),
        )

    def plant_log(self, seed: int, days: int) -> Path:
        path = self.scratch / f"plant-{seed}-{days}.csv"
        plants.plant(seed, days).to_csv(path)
        return path

    def forecast(self, seed: int, days: int) -> tuple:
        log = self.plant_log(seed, days)
        return ("forecast", log, "--target", "Biogas (m3/d)", "--gas", "biogas")

    def lstm(self) -> None:
        log, dump, epochs = self.plant_log(self.seed, 1100), self.scratch / "sequences", 20
        figures = {}
        for window in (3, 7, 14, 28):
            runs = []
            for seed in range(1, 6):
                ours, _, _ = self.run("bench-engine", "lstm", log, window, seed, epochs, dump)
                inputs, targets = np.split(np.fromfile(dump, np.float32), [-ours["count"]])
                inputs = inputs.reshape(-1, window, ours["width"])
                lstm_peer.train(inputs, targets, seed, 1)  # Compiles its kernels.
                peer = lstm_peer.train(inputs, targets, seed, epochs)
                runs.append((*peer, ours["seconds"], ours["rmse"]))
            figures[f"Window {window}"] = np.sum(runs, axis=0) / (1, 5, 1, 5)
        figures["**All** (must 2x, aim 4x)"] = sum(figures.values()) / (1, 4, 1, 4)
        table(
            ("LSTM, 5 seeds of 20 epochs", "PyTorch", "Digestwin", "Speed", "Held-out error"),
            *(
                (name, f"{peer:.2f} s", f"{own:.2f} s", f"{peer / own:.1f}x", f"{e / theirs:.3f}")
                for name, (peer, theirs, own, e) in figures.items()
            ),
        )

    def tabpfn(self) -> None:
        import tabpfn_peer  # Here, as its import takes seconds.

        table(*tabpfn_peer.compare(self.run, self.scratch, self.seed))

    def gompertz_log(self, days: int) -> Path:
        amounts, gas = gompertz_peer.plant(self.seed, 18, days)
        log = pd.DataFrame(amounts, columns=[f"Feed {i + 1} (t/d)" for i in range(18)])
        path = self.scratch / f"gompertz-{days}.csv"
        log.assign(**{"Biogas (m3/d)": gas}).to_csv(path, index_label="Day")
        return path

    def gompertz(self) -> None:
        plant = gompertz_peer.plant(self.seed, 18, 818)
        ours, _, _ = self.run("bench-engine", "gompertz", self.gompertz_log(818), 7)
        rows = (
            ("SciPy `least_squares`", *gompertz_peer.roll(*plant, 7, exact=False)),
            ("The same, given the exact Jacobian", *gompertz_peer.roll(*plant, 7, exact=True)),
            ("**Digestwin** (must 10x, aim 30x)", ours["seconds"], ours["mae"]),
        )
        table(
            ("18 feeds, 818 days", "Time", "Next day's MAE (m³/d)", "Digestwin's speed over it"),
            *(
                (name, f"{s:.3g} s", f"{e:.0f}", f"{s / ours['seconds']:.1f}x")
                for name, s, e in rows
            ),
        )

    def sensor(self) -> None:
        log, file = self.scratch / "reactors.csv", self.scratch / "rows"
        scenario = Path(__file__).parents[2] / "datasets/examples/reactors.toml"
        settings = ("--log", "reactors=8", "--log", "stagger=30")
        self.cli(
            "synthesize", "--scenario", scenario, *settings, "--log", "lab_days=2", "--out", log
        )
        rows = sensor_peer.rows_of(pd.read_csv(log))
        rows.tofile(file)
        lines, sums = [], np.zeros(2)
        for name in sensor_peer.GRIDS:
            ours = self.run("bench-engine", "grid", name, file)[0]
            seconds, rmse = sensor_peer.search(name, rows)
            sums += (ours["seconds"], seconds)
            times = (
                f"{ours['seconds']:.1f} s",
                f"{seconds:.1f} s",
                f"{seconds / ours['seconds']:.1f}x",
            )
            lines.append((name, *times, f"{ours['rmse']:.3f}", f"{rmse:.3f}"))
        table(
            (f"Grid, {len(rows) * 3 // 4} rows", "Digestwin", "Peer", "Ratio", "RMSE", "Peer's"),
            *lines,
            ("All", f"{sums[0]:.1f} s", f"{sums[1]:.1f} s", f"{sums[1] / sums[0]:.1f}x", "", ""),
        )

    def plants(self) -> None:
        rows = []
        for label, *more in (
            ("1 day, past only",),
            ("1 day, feed plan", "--feed-plan"),
            ("7 days, past only", "--horizon", 7),
            ("7 days, feed plan", *WEEK),
        ):
            seeds = range(1000 * self.seed, 1000 * self.seed + 30)
            runs = [
                self.cli(*self.forecast(seed, 300 + 20 * (seed % 30)), *more)[0] for seed in seeds
            ]
            ratios = [run["metrics"]["rmse"] / run["persistence"]["rmse"] for run in runs]
            covered = [run["metrics"]["coverage_percent"] for run in runs]
            rows.append(
                (
                    label,
                    f"{np.median(ratios):.2f}",
                    f"{max(ratios):.2f}",
                    f"{np.median(covered):.0f} % ({min(covered):.0f} to {max(covered):.0f})",
                )
            )
        table(("30 synthetic plants", "RMSE over persistence's", "The worst", "90 % covers"), *rows)

    def report(self) -> None:
        rows = []
        for days in (3000, 30_000):
            project, pdf = self.scratch / f"{days}.dtw", self.scratch / "report.pdf"
            self.cli("simulate", "--days", days, "--project", project)
            self.cli("surrogate", "--set", f"days={days}", "--project", project)
            _, seconds, megabytes = self.run("digestwin", project, "--report", pdf)
            row = [
                f"{days:,}",
                f"{seconds:.2f} s, {megabytes:.0f} MB; {pdf.stat().st_size // 1000} kB",
            ]
            for suffix in ("pdf", "svg", "png"):
                folder = self.scratch / f"{days}-{suffix}"
                seconds = self.run("digestwin", project, "--figures", folder, "--format", suffix)[1]
                count = len(list(folder.iterdir()))
                size = (folder / f"run1-CH4.{suffix}").stat().st_size // 1000
                row.append(f"{count} in {seconds:.2f} s; {size} kB")
            rows.append(tuple(row))
        table(("Days", "The report", "All figures as PDF", "As SVG", "As PNG"), *rows)

    def growth(self) -> None:
        def forecast(*more: object) -> Callable[[int], tuple]:
            return lambda days: (*self.forecast(self.seed, days), *more)

        def simulate(name: str, *settings: str) -> Callable[[int], tuple]:
            flags = [word for setting in settings for word in ("--set", setting)]
            return lambda days: ("simulate", "--days", days, "--out", self.scratch / name, *flags)

        rows = []
        for label, days, arguments in (
            ("`simulate` to CSV", 10_000, simulate("out.csv")),
            ("`simulate` to HDF5", 10_000, simulate("out.h5")),
            (
                "`simulate`, stiff",
                3650,
                simulate("out.h5", "K_s2=0.1", "mu_max2=5", "S1_in=100000"),
            ),
            (
                "`simulate`, ADM1 on a random feed",
                3650,
                lambda days: (*simulate("out.h5")(days), "--preset", "adm1-thermophilic"),
            ),
            ("`surrogate`", 10_000, lambda days: ("surrogate", "--set", f"days={days}")),
            ("`forecast`, 1 day", 1100, forecast()),
            ("`forecast`, 7 days, feed plan", 1100, forecast(*WEEK)),
            ("`forecast`, 30 days, feed plan", 1100, forecast("--feed-plan", "--horizon", 30)),
            ("`forecast`, 7 days, full study", 1100, forecast(*WEEK, "--full-study")),
            ("`forecast`, 1 day, co-digestion", 1100, forecast("--feed-plan", "--codigestion")),
        ):
            runs = [self.cli(*arguments(size)) for size in (days, 10 * days)]
            rows.append((label, f"{days:,}", *(f"{s:.2f} s, {mb:.0f} MB" for _, s, mb in runs)))
        table(
            ("Command, start to exit", "Days", "Time and peak memory", "At ten times the days"),
            *rows,
        )

    def large_log(self, rows: int) -> Path:
        """A reading each minute, of 19 quantities of different sizes and precisions."""
        path = self.scratch / f"log-{rows}.csv"
        if not path.exists():
            random = np.random.default_rng(self.seed)
            columns = {"Date": pd.date_range("2020-01-01", periods=rows, freq="min")}
            for i in range(19):
                size = 10 ** (i % 4)
                columns[f"Sensor {i}"] = random.normal(size, size / 5, rows).round(1 + i % 3)
            pd.DataFrame(columns).to_csv(path, index=False)
        return path

    def reading(self) -> None:
        rows = []
        for count in (100_000, 1_000_000):
            path = self.large_log(count)
            peer, read, whole = [], [], []
            for _ in range(5):
                started = time.perf_counter()
                frame = pd.read_csv(path, parse_dates=["Date"])
                peer.append(time.perf_counter() - started)
                read.append(self.run("bench-engine", "reader", path)[0]["read_s"])
                found, seconds, megabytes = self.cli("inspect", path)
                whole.append(seconds)
            sums = [column["sum"] for column in found["columns"]]
            np.testing.assert_allclose(sums, frame.drop(columns="Date").sum(), rtol=1e-11)
            peer_s, read_s, whole_s = map(statistics.median, (peer, read, whole))
            rows.append(
                (
                    f"{count:,}",
                    f"{peer_s:.3f} s",
                    f"{read_s:.3f} s, {peer_s / read_s:.1f}x",
                    f"{whole_s:.3f} s, {peer_s / whole_s:.1f}x, {megabytes:.0f} MB",
                )
            )
        table(
            (
                "Rows of 20 columns",
                "`pandas.read_csv`",
                "**Reading** (must 2x, aim 4x)",
                "All of `inspect`",
            ),
            *rows,
        )

    def window(self) -> None:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        logs = (self.large_log(1_000_000), self.plant_log(self.seed, 1100), self.gompertz_log(818))
        found, _, _ = self.run("bench-window", *logs)

        def drag(key: str) -> str:
            return f"{found[key]['median_ms']:.1f} ms; 95 % within {found[key]['p95_ms']:.1f} ms"

        table(
            ("Window", "Measured", "Target"),
            (
                "Slider to painted plots, ten years of `well-loaded`",
                drag("drag_well_loaded"),
                "16.7 ms",
            ),
            ("The same for `swine-farm`", drag("drag_swine_farm"), "16.7 ms"),
            ("The same for a hundred years", drag("drag_century"), ""),
            ("The same for two years of `buffered`", drag("drag_buffered"), ""),
            ("The same for a year of `adm1-bsm2`", drag("drag_adm1"), ""),
            ("The same with a random feed", drag("drag_adm1_random"), ""),
            ("From `main` to the first plots", f"{found['first_plots_ms']:.0f} ms", "500 ms"),
            (
                "Longest stall in opening Train and training",
                f"{found['train_stall_ms']:.0f} ms",
                "100 ms",
            ),
            ("A 7-day forecast, from Train to its plots", f"{found['forecast_ms']:.0f} ms", ""),
            (
                "Longest stall then, and in each tab",
                f"{found['forecast_stall_ms']:.0f} ms",
                "100 ms",
            ),
            ("From an edit of the feed plan to its forecast", f"{found['plan_ms']:.0f} ms", ""),
            ("Cancel during a 30-day forecast", f"{found['cancel_forecast_ms']:.0f} ms", "1000 ms"),
            (
                "The first 14-day plan for 18 feeds, with training",
                f"{found['first_plan_ms']:.0f} ms",
                "",
            ),
            ("From an edit of its demand to a new plan", f"{found['replan_ms']:.0f} ms", ""),
            ("From an edit of an amount to its gas", f"{found['amount_ms']:.0f} ms", ""),
            ("The Report page, with all those runs", f"{found['report_ms']:.0f} ms", ""),
            ("Longest stall in opening it", f"{found['report_stall_ms']:.0f} ms", "100 ms"),
            ("The export dialog for a hundred years", f"{found['export_ms']:.0f} ms", "100 ms"),
            ("Opening a log of a million rows", f"{found['import_ms']:.0f} ms", ""),
            ("Longest stall meanwhile", f"{found['import_stall_ms']:.0f} ms", "100 ms"),
            ("Cancel during `lag`", f"{found['cancel_ms']:.0f} ms", "1000 ms"),
        )


def main() -> None:
    parts = (
        "solver",
        "adm1",
        "ensemble",
        "calibration",
        "reading",
        "window",
        "growth",
        "report",
        "lstm",
        "tabpfn",
        "gompertz",
        "plants",
        "sensor",
        "surrogate",
    )
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("programs", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--seed", type=int, default=1, help="of the feed")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.programs, Path(scratch), arguments.seed)
        for part in arguments.only or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
