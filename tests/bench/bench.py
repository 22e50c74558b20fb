"""Times Trichord beside ericw-tools on the benchmark maps, and prints the tables of docs/performance.md.

Every figure is for a whole process. Ours and the peer's runs alternate, and the median counts.
"""

import argparse
import csv
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from generated_level import generated_level

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared" / "data"
TRICHORD = ROOT / "build" / "bin" / "trichord"
THREADS = "2"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


@dataclass(frozen=True)
class Bench:
    old_peer: Path
    new_peer: Path | None
    runs: int
    scratch: Path

    def once(self, command: Command) -> Run:
        # GNU time forks from a tiny process, so its peak memory is the command's own.
        usage = self.scratch / "usage"
        start = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", usage, *command], cwd=self.scratch,
                              capture_output=True, text=True, errors="replace", check=False)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return Run(seconds, int(usage.read_text()) / 1024, done.stdout)

    def paired(self, *commands: Command, runs: int | None = None) -> list[Run]:
        rounds = [[self.once(command) for command in commands] for _ in range(runs or self.runs)]
        return [sorted(column, key=lambda run: run.seconds)[len(column) // 2] for column in zip(*rounds)]

    def ours(self, level: Path, vis: str = "none", light: str = "none") -> Command:
        return [TRICHORD, "compile", level, "-o", "ours.bsp", "--vis", vis, "--light", light, "--threads", THREADS,
                "--json"]

    def qbsp(self, level: Path, *flags: str) -> Command:
        return [self.old_peer / "qbsp", "-nopercent", *flags, self.as_exported(level), "peer.bsp"]

    def peer(self, folder: Path | None, program: str, *arguments: str) -> Command:
        assert folder is not None
        return [folder / program, "-threads", THREADS, *arguments]

    def as_exported(self, level: Path) -> Path:
        """The peer ignores TrenchBroom's omit-from-export, so it gets a copy without those layers."""
        text = level.read_text(encoding="latin-1")
        if '"_tb_layer_omit_from_export" "1"' not in text:
            return level
        blocks = re.split(r"(?m)^(?=// entity \d+$)", text)
        keys = [dict(re.findall(r'(?m)^"(_tb_\w+)" "(.*)"', block)) for block in blocks]
        containers = {entity["_tb_id"]: entity for entity in keys if "_tb_id" in entity}

        def omitted(entity: dict[str, str]) -> bool:
            parent = containers.get(entity.get("_tb_group") or entity.get("_tb_layer", ""))
            return entity.get("_tb_layer_omit_from_export") == "1" or (parent is not None and omitted(parent))

        copy = self.scratch / level.name
        copy.write_text("".join(block for block, entity in zip(blocks, keys) if not omitted(entity)), "latin-1")
        return copy


def on_display(program: str) -> Command:
    return ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", ROOT / "build" / "tests" / program]


def benchmark_maps() -> list[Path]:
    with open(SHARED / "reference" / "peer-times.tsv", encoding="utf-8") as file:
        return [SHARED / "maps" / row["map"] for row in csv.DictReader(file, delimiter="\t")]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n## {title}\n")
    row(*headings)
    print("|---" + "|---:" * (len(headings) - 1) + "|")


def mean(ratios: Iterable[float]) -> str:
    return f"**{statistics.geometric_mean(ratios):.1f}×**"


def geometry_row(bench: Bench, level: Path, *flags: str, runs: int | None = None) -> float:
    ours, peer = bench.paired(bench.ours(level), bench.qbsp(level, *flags), runs=runs)
    report = json.loads(ours.output)
    row(level.stem, f"{ours.seconds:.3f}", f"{peer.seconds:.2f}", f"{peer.seconds / ours.seconds:.1f}×",
        f"{ours.megabytes:.0f}", f"{peer.megabytes:.0f}", report["faces"], report["clipnodes"])
    return peer.seconds / ours.seconds


GEOMETRY_HEADINGS = ("Map", "Ours, s", "`qbsp`, s", "Ratio", "Ours, MB", "`qbsp`, MB", "Faces", "Clipnodes")


def geometry(bench: Bench) -> None:
    table("Geometry", *GEOMETRY_HEADINGS)
    ratios = [geometry_row(bench, level) for level in benchmark_maps()]
    row("Geometric mean", "", "", mean(ratios), "", "", "", "")


def large(bench: Bench) -> None:
    table("A large level", *GEOMETRY_HEADINGS)
    geometry_row(bench, SHARED / "maps" / "nexuiz" / "ons-reborn.map", "-bsp2", runs=1)


def scaling(bench: Bench) -> None:
    table("Scaling", "Brushes", "Seconds", "MB", "Faces")
    levels = {count: bench.scratch / f"generated{count}.map" for count in (4_000, 40_000)}
    for count, path in levels.items():
        path.write_text(generated_level(count))
    small, big = bench.paired(*map(bench.ours, levels.values()))
    for count, run in zip(levels, (small, big)):
        row(f"{count:,}", f"{run.seconds:.3f}", f"{run.megabytes:.0f}", json.loads(run.output)["faces"])
    row("Growth", f"**{big.seconds / small.seconds:.1f}×**", f"**{big.megabytes / small.megabytes:.1f}×**", "")


def stage_seconds(run: Run, stage: str) -> float:
    """One stage of ours, charged with all the process's time that the other stages do not account for."""
    seconds: dict[str, float] = json.loads(run.output)["seconds"]
    return run.seconds - sum(value for name, value in seconds.items() if name != stage)


def check(bench: Bench, level: Path, against: Path) -> dict[str, float]:
    run = bench.once([SHARED.parent / "tools" / "bspcheck", level, "ours.bsp", "--against", against])
    figures: dict[str, float] = json.loads(run.output)["against"]
    return figures


def reference_of(level: Path) -> Path:
    return SHARED / "reference" / f"{level.stem}.bsp"


def whole(bench: Bench) -> None:
    """The peers are slow, so each map is timed once: ours, then each of their programs."""
    table("Visibility, light and the whole compile", "Map", "Vis, s", "Faster `vis`, s", "Ratio", "Light, s",
          "`light`, s", "Ratio", "All, s", "Peers, s", "Ratio", "MB", "Peers, MB", "Area drawn", "Light error")
    ratios = []
    for level in benchmark_maps():
        ours, qbsp = bench.paired(bench.ours(level, "full", "full"), bench.qbsp(level), runs=1)
        shutil.copyfile(bench.scratch / "peer.bsp", bench.scratch / "unseen.bsp")
        shutil.copyfile(bench.scratch / "peer.prt", bench.scratch / "unseen.prt")
        vis = min(bench.once(bench.peer(bench.old_peer, "vis", "peer.bsp")),
                  bench.once(bench.peer(bench.new_peer, "vis", "unseen.bsp")), key=lambda run: run.seconds)
        light = bench.once(bench.peer(bench.new_peer, "light", "peer.bsp"))
        for state in bench.scratch.glob("*.vi[s0]"):  # Or the next map's vis would try to resume from it.
            state.unlink()

        pairs = [(stage_seconds(ours, "vis"), vis.seconds), (stage_seconds(ours, "light"), light.seconds),
                 (ours.seconds, qbsp.seconds + vis.seconds + light.seconds)]
        ratios.append([theirs / mine for mine, theirs in pairs])
        quality = check(bench, level, reference_of(level))
        row(level.stem, *(f"{mine:.2f} | {theirs:.2f} | {theirs / mine:.1f}×" for mine, theirs in pairs),
            f"{ours.megabytes:.0f}", f"{max(run.megabytes for run in (qbsp, vis, light)):.0f}",
            f"{quality['drawn_area_ratio']:.2f}", f"{quality['light_error']:.3f}")
    row("Geometric mean", *(f" | | {mean(column)}" for column in zip(*ratios)), "", "", "", "")


def final(bench: Bench) -> None:
    table("Final light", "Map", "Ours, s", "`light`, s", "Ratio", "Light error")
    levels = {level.stem: level for level in benchmark_maps()}
    flags = ["-extra4", "-bounce", "-dirt"]
    for name in ("lqdm2", "lq_e0m1"):
        peer_bsp = Path(shutil.copyfile(reference_of(levels[name]), bench.scratch / "peer.bsp"))
        ours, peer = bench.paired(bench.ours(levels[name], "none", "final"),
                                  bench.peer(bench.new_peer, "light", *flags, "peer.bsp"), runs=1)
        seconds = stage_seconds(ours, "light")
        row(name, f"{seconds:.2f}", f"{peer.seconds:.1f}", f"**{peer.seconds / seconds:.0f}×**",
            f"{check(bench, levels[name], peer_bsp)['light_error']:.3f}")


def edits(bench: Bench) -> None:
    table("After moving one brush in lq_e1m1", "Edits", "Count", "Median, s", "Slowest, s", "`qbsp`, s", "Ratio")
    level = next(level for level in benchmark_maps() if level.stem == "lq_e1m1")
    ours, peer = bench.paired([ROOT / "build" / "tests" / "edit_bench", level], bench.qbsp(level), runs=1)
    lines = [line.split() for line in ours.output.splitlines()]
    for name, verdicts in (("All", ("sealed", "leak")), ("Those that leak", ("leak",))):
        if times := [float(seconds) for seconds, verdict in lines if verdict in verdicts]:
            median = statistics.median(times)
            row(name, len(times), f"{median:.3f}", f"{max(times):.3f}", f"{peer.seconds:.2f}",
                f"**{peer.seconds / median:.0f}×**")


def relight(bench: Bench) -> None:
    table("Full light after moving one brush", "Map", "Reusing, s", "Anew, s", "Ratio")
    for level in benchmark_maps():
        if level.stem in ("lq_e1m1", "lq_e1m5", "e1m1"):
            output = subprocess.run([ROOT / "build" / "tests" / "edit_bench", level, "light"], check=True,
                                    capture_output=True, text=True, cwd=bench.scratch).stdout
            reusing, anew = (statistics.median(map(float, column))
                             for column in zip(*(line.split() for line in output.splitlines())))
            row(level.stem, f"{reusing:.2f}", f"{anew:.2f}", f"{anew / reusing:.1f}×")


def live(bench: Bench) -> None:
    table("From moving one brush to the viewport", "Map", "Faces, s", "Draft light, s", "Full light, s")
    for level in benchmark_maps():
        if level.stem in ("lq_e1m1", "e1m1"):
            output = bench.once([*on_display("live_bench"), level]).output
            row(level.stem, *(f"{statistics.median(map(float, column)):.2f}"
                              for column in zip(*(line.split() for line in output.splitlines()))))


def authoring(bench: Bench) -> None:
    table("Authoring", "Map", "Brushes", "Pick, ms", "Brush drag step, ms", "Entity drag step, ms", "Undo, ms",
          "Textures", "Draw calls", "1,000 steps, MB", "The level's share of the heap, MB")
    for level in (next(level for level in benchmark_maps() if level.stem == "lq_e1m1"),
                  SHARED / "maps" / "nexuiz" / "ons-reborn.map"):
        report = json.loads(bench.once([*on_display("authoring_bench"), level]).output)
        row(level.stem, f"{report['brushes']:,}",
            *(f"{report[step][0]:.1f} ({report[step][1]:.1f})" for step in ("pick", "drag", "entity_drag", "undo")),
            f"{report['textures']}", f"{report['draw_calls']}",
            *(f"{report[part]:.1f}" for part in ("history_mb", "level_mb")))


def sculpt(bench: Bench) -> None:
    table("A sculpt stroke", "Landscape", "Stroke of 32 moves, ms", "Undo, ms", "History for each stroke, KB")
    for size in json.loads(bench.once([ROOT / "build" / "tests" / "sculpt_bench"]).output):
        row(f"{size['points']}×{size['points']}", f"{size['stroke_ms']:.2f}", f"{size['undo_ms']:.3f}",
            f"{size['history_kb']:.0f}")


def sweep(bench: Bench) -> None:
    table("A sweep on one thread and on two", "Runs", "One thread, s", "Two, s", "Gain")
    command: Command = [TRICHORD, "sweep", ROOT / "samples" / "mine" / "scenarios" / "cone_sweep.json", "--json",
                        "--vary", "projectiles.Homing.homing_fov=10deg:50deg:5",
                        "--vary", "projectiles.Homing.full_rotthrust=4000:24000:6", "--seeds", "500", "-o", "sweep.csv"]
    one, two = bench.paired([*command, "--threads", "1"], [*command, "--threads", "2"])
    row(f"{json.loads(one.output)['runs']:,}", f"{one.seconds:.2f}", f"{two.seconds:.2f}",
        f"**{one.seconds / two.seconds:.2f}×**")


def tables(bench: Bench) -> None:
    counts = (10_000, 40_000)
    table("The table editor", "Step", *(f"{count:,} rows, ms" for count in counts))
    runs = [bench.once([*on_display("table_bench"), str(count)]) for count in counts]
    for steps in zip(*([line.split("\t") for line in run.output.splitlines()] for run in runs)):
        row(steps[0][0], *(milliseconds for _, milliseconds in steps))


def outdoors(bench: Bench) -> None:
    table("From the cockpit over a 1025 × 1025 terrain", "Figure", "Value")
    for line in bench.once(on_display("outdoors_bench")).output.splitlines():
        row(*line.split("\t"))


def rays(bench: Bench) -> None:
    table("Rays in lq_e1m1", "Query", "Ours, ns", "Embree, ns", "Ratio", "Same answer")
    level = next(level for level in benchmark_maps() if level.stem == "lq_e1m1")
    for line in bench.once([ROOT / "build" / "tests" / "ray_bench", level]).output.splitlines():
        name, ours, embree, agreed = line.split("\t")
        row(name, ours, embree, f"**{float(ours) / float(embree):.2f}×**",
            "" if "sphere" in name else f"{float(agreed):.1%}")


def sim(bench: Bench) -> None:
    table("Simulation in lq_e1m1, 10 s on one thread", "Load", "Alert robots", "Moving", "Projectiles", "Homing",
          "CPU, s", "Speed", "State hash")
    level = next(level for level in benchmark_maps() if level.stem == "lq_e1m1")
    names = {"first": "Full, building its paths", "full": "Full", "tenth": "A tenth: one squad",
             "thinned": "A tenth: two robots of each squad", "duel": "Duel"}
    costs = {}
    for line in bench.once([ROOT / "build" / "tests" / "sim_bench", level]).output.splitlines():
        load, simulated, seconds, alert, moving, shots, homing, state_hash = line.split()
        costs[load] = float(seconds)
        row(names[load], alert, moving, shots, homing, f"{costs[load]:.3f}",
            f"**{float(simulated) / costs[load]:.1f}×**", f"`{state_hash}`")
    print(f"\nThe full load costs {costs['full'] / costs['tenth']:.1f} times as much as one squad, and "
          f"{costs['full'] / costs['thinned']:.1f} times as much as two robots of each.")


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "geometry": geometry, "large": large, "edits": edits, "relight": relight,
    "scaling": scaling, "whole": whole, "final": final, "outdoors": outdoors,
    "sculpt": sculpt, "live": live,
    "authoring": authoring, "sweep": sweep, "tables": tables, "rays": rays, "sim": sim}
NEED_OLD_PEER = ("geometry", "large", "edits", "whole")
NEED_NEW_PEER = ("whole", "final")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("old_peer", metavar="DIR_0.18.1", type=Path, nargs="?",
                        help="folder with ericw-tools 0.18.1's programs")
    parser.add_argument("new_peer", metavar="DIR_2.0", type=Path, nargs="?", help="the same for ericw-tools 2.0")
    parser.add_argument("--only", action="append", choices=list(SECTIONS), help="a table to print; may be repeated")
    parser.add_argument("--runs", type=int, default=3, help="runs of each command (default 3)")
    arguments = parser.parse_args()
    if arguments.old_peer and not shutil.which(arguments.old_peer / "qbsp"):
        parser.error(f"there is no qbsp program in {arguments.old_peer}")
    if not SHARED.is_dir():
        parser.error(f"the benchmark maps are not in {SHARED}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((arguments.old_peer or Path()).resolve(), arguments.new_peer and arguments.new_peer.resolve(),
                      arguments.runs, Path(scratch))
        for name in arguments.only or SECTIONS:
            if name in NEED_OLD_PEER and not arguments.old_peer:
                print(f"\nThe table '{name}' needs the folder of ericw-tools 0.18.1.")
            elif name in NEED_NEW_PEER and not bench.new_peer:
                print(f"\nThe table '{name}' needs the folder of ericw-tools 2.0 too.")
            else:
                SECTIONS[name](bench)


if __name__ == "__main__":
    main()
