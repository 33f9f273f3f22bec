#!/usr/bin/env python3
"""Times `sqlib rules` against gringo and Jena's GenericRuleReasoner, as whole commands.

Each command reads files and writes a file. The run fails unless both infer the same triples.
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workloads

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]

# name: (workload, rival or the expected number of triples, options for sqlib's JVM)
CASES = {
    "closure": (lambda: workloads.closure(1000, 50_000), "gringo", ""),
    "nonlinear-closure": (lambda: workloads.nonlinear_closure(520), "gringo", ""),
    "points-to": (lambda: workloads.points_to(1000), "gringo", ""),
    "cliques": (lambda: workloads.cliques(1500, 150_000), "gringo", ""),
    "balanced": (lambda: workloads.balanced(640), "gringo", ""),
    "same-generation": (lambda: workloads.families(250, 20), "gringo", ""),
    "same-generation-tree": (lambda: workloads.tree(10, 3), "gringo", ""),
    "university": (lambda: workloads.university(1_000_000), "gringo", ""),
    "closure-jena": (lambda: workloads.closure(400, 20_000), "jena", ""),
    "taxonomy-25k": (lambda: workloads.taxonomy(25_000), 25_000, ""),
    "taxonomy-50k": (lambda: workloads.taxonomy(50_000), 50_000, ""),
    "taxonomy-100k": (lambda: workloads.taxonomy(100_000), 100_000, ""),
    "ten-million": (lambda: workloads.tree(5, 5), 10_172_525, "-Xmx1g"),
    "ten-million-sparse": (lambda: workloads.two_steps(100_000, 1_010_000), 10_201_669, "-Xmx1g"),
}

# A command is not run again once it has taken this long in all.
ENOUGH_SECONDS = 10


def timed(command, output, runs, environment=None):
    """The median wall time of a command whose standard output goes to a file."""
    times = []
    while len(times) < runs and sum(times) < ENOUGH_SECONDS:
        with open(output, "wb") as sink:
            start = time.perf_counter()
            subprocess.run(command, stdout=sink, check=True, env=environment)
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def read_ntriples(path):
    with open(path) as lines:
        return {tuple(term[len(workloads.NAMESPACE) + 1 : -1] for term in line.split()[:3]) for line in lines}


def read_atoms(path):
    with open(path) as lines:
        atoms = (re.split("[(,)]", line)[:-1] for line in lines)
        return {tuple(atom[1:]) if len(atom) == 4 else (atom[1], atom[0], atom[2]) for atom in atoms}


def run_rival(rival, workload, folder, options):
    output = folder / "rival.out"
    if rival == "gringo":
        (folder / "program.lp").write_text(workload.gringo())
        seconds = timed(["gringo", "--text", folder / "program.lp"], output, options.runs)
        return seconds, read_atoms(output)
    (folder / "jena.rules").write_text(workload.jena())
    classpath = options.classpath or (CHECKOUT / "sqlib-app/target/classpath").read_text().strip()
    subprocess.run(["javac", "-proc:none", "-cp", classpath, "-d", folder, HERE / "JenaReasoner.java"], check=True)
    quiet = ["-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider", "-Dslf4j.internal.verbosity=WARN"]
    command = ["java", *quiet, "-cp", f"{folder}{os.pathsep}{classpath}", "JenaReasoner"]
    seconds = timed([*command, folder / "jena.rules", folder / "data.nt"], output, options.runs)
    return seconds, read_ntriples(output)


def measure(name, folder, options):
    make, rival, jvm_options = CASES[name]
    workload = make()
    (folder / "data.nt").write_text(workload.ntriples())
    (folder / "rules.srl").write_text(workload.srl())
    output = folder / "sqlib.nt"
    command = [*shlex.split(options.sqlib), "rules", folder / "rules.srl", "--data", folder / "data.nt"]
    environment = {**os.environ, "JAVA_OPTS": jvm_options}
    seconds = timed(command, output, options.runs, environment)
    with open(output, "rb") as lines:
        count = sum(1 for _ in lines)
    row = f"| {name} | {len(workload.facts):,} | {count:,} | {seconds:.2f} s |"
    if isinstance(rival, int):
        if count != rival:
            sys.exit(f"{name}: sqlib inferred {count} triples, not {rival}")
        return row + " | |"
    rival_seconds, rival_triples = run_rival(rival, workload, folder, options)
    expected = rival_triples - set(workload.facts)
    if count != len(expected) or read_ntriples(output) != expected:
        sys.exit(f"{name}: sqlib and {rival} inferred different triples")
    return row + f" {rival} {rival_seconds:.2f} s | {rival_seconds / seconds:.1f}× |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help="default: all of " + ", ".join(CASES))
    parser.add_argument("--runs", type=int, default=9, help="the most runs of a command; the median is reported")
    parser.add_argument("--sqlib", default=shlex.quote(str(CHECKOUT / "sqlib")), help="the command to time")
    parser.add_argument("--classpath", help="where Jena is; default: that of the checkout's build")
    options = parser.parse_args()
    for name in set(options.cases) - set(CASES):
        parser.error(f"there is no case {name}")
    # The launcher builds first if it must, which is not to be timed.
    subprocess.run([*shlex.split(options.sqlib), "--version"], check=True, stdout=subprocess.DEVNULL)
    print("| Case | Triples | Inferred | sqlib | Rival | Ratio |\n|---|--:|--:|--:|--:|--:|")
    for name in options.cases or CASES:
        with tempfile.TemporaryDirectory() as folder:
            print(measure(name, Path(folder), options), flush=True)


if __name__ == "__main__":
    main()
