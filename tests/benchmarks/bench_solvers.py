"""`prove` beside cvc5 and Z3, on questions that were written after its search was final.

usage: python tests/benchmarks/bench_solvers.py [SECONDS]
It needs `pip install cvc5`.
"""

import multiprocessing
import re
import signal
import statistics
import sys
from pathlib import Path
from time import process_time

import cvc5
import z3

from lrh_proofs import prove
from lrh_proofs.algebra.question import read
from lrh_proofs.algebra.text import parse
from lrh_proofs.checker.audit import check
from lrh_proofs.checker.normal import constant, polynomial
from lrh_proofs.checker.terms import DEFINITIONS, instantiate, variable

NAMES = {"add": "+", "mul": "*", "eq": "=", "le": "<=", "lt": "<", "ge": ">=", "gt": ">", "implies": "=>"}


class Script:
    """The statement that `prove` received, in SMT-LIB. A logarithm or a root is a new unknown."""

    def __init__(self, question):
        self.lines, self.done, self.indices = [], {}, []
        naturals = {f.args[0] for f in question.given if f.op == "nat"}
        for var in question.symbols:
            sort = "Int" if var in naturals else "Real"
            self.lines.append(f"(declare-fun |{var.name}!| ({'Real' * var.sort}) {sort})")
            if var in naturals:
                self.done[var] = f"(to_real |{var.name}!|)"
        goal = self.text(question.goal)
        self.lines += [f"(assert {f})" for f in [*map(self.text, question.given), f"(not {goal})"]]

    def text(self, t):
        if t not in self.done:
            self.done[t] = self.written(t)
        return self.done[t]

    def unknown(self, t, meaning):
        """Under a binder it is a function of the index."""
        name, index = f"y{t.digest[:8]}", next((i for i in self.indices if i in t.free), None)
        self.lines.append(f"(declare-fun {name} ({'Real' if index else ''}) Real)")
        value = f"({name} {self.text(index)})" if index else name
        fact = f"(forall (({self.text(index)} Real)) {meaning(value)})" if index else meaning(value)
        self.lines.append(f"(assert {fact})")
        return value

    def root(self, t, x, q):
        return self.unknown(t, lambda y: f"(=> (>= {x} 0.0) (and (>= {y} 0.0) (= {power(y, q)} {x})))")

    def logarithm(self, t, x):
        return self.unknown(t, lambda y: f"(=> (> {x} 0.0) (= (exp {y}) {x}))")

    def ranging(self, t):
        index = variable(f"i{t.digest[:6]}")
        self.indices.append(index)
        i, limit, body = self.text(index), self.text(t.args[0]), self.text(instantiate(t.args[1], index))
        if t.op == "all":
            return f"(forall ((k Int)) (let (({i} (to_real k))) (=> (and (<= 0 k) (< {i} {limit})) {body})))"
        name = f"sum{t.digest[:8]}"
        step = f"(let (({i} (to_real (- k 1)))) (+ {body} ({name} (- k 1))))"
        self.lines.append(f"(define-fun-rec {name} ((k Int)) Real (ite (<= k 0) 0.0 {step}))")
        return f"({name} (to_int {limit}))"

    def written(self, t):
        op = t.op
        if op == "var":
            return f"|{t.name}!|"
        if op == "num":
            size = f"(/ {abs(t.value.numerator)}.0 {t.value.denominator}.0)"
            return f"(- {size})" if t.value < 0 else size
        if op in DEFINITIONS:
            return self.text(instantiate(DEFINITIONS[op], *t.args))
        if op in ("sum", "all"):
            return self.ranging(t)
        if op == "exp" and t.args[0].op == "mul":
            weight, last = t.args[0].args[0], t.args[0].args[-1]
            if len(t.args[0].args) == 2 and weight.op == "num" and last.op == "ln":  # a rational power
                y = power(
                    self.root(t, self.text(last.args[0]), weight.value.denominator),
                    abs(weight.value.numerator),
                )
                return y if weight.value > 0 else f"(/ 1.0 {y})"
        x, *rest = parts = [self.text(a) for a in t.args]
        if op == "pow":
            if (n := constant(polynomial(t.args[1]))) is not None:
                return power(x, int(n))
            at_zero = f"(ite (= {rest[0]} 0.0) 1.0 0.0)"
            return f"(ite (= {x} 0.0) {at_zero} (exp (* {rest[0]} {self.logarithm(t, x)})))"
        if op in ("ln", "sqrt"):
            return self.logarithm(t, x) if op == "ln" else self.root(t, x, 2)
        if op == "max":
            return f"(ite (>= {x} {rest[0]}) {x} {rest[0]})"
        single = {"inv": "(/ 1.0 {0})", "ind": "(ite {0} 1.0 0.0)", "nat": "(>= {0} 0.0)"}
        if op in single or (op in ("add", "mul") and not rest):
            return single.get(op, "{0}").format(x)
        return f"({' '.join(parts)})" if op == "app" else f"({NAMES.get(op, op)} {' '.join(parts)})"


def power(x, n):
    return f"(let ((base {x})) (* 1.0 {' '.join(['base'] * n)}))"


def by_cvc5(script):
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setLogic("ALL")
    if "define-fun-rec" in script:
        solver.setOption("fmf-fun", "true")  # without it, cvc5 finds no model of a recursive function
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "question")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    result = solver.checkSat()
    return True if result.isUnsat() else False if result.isSat() else None


def by_z3(script):
    solver = z3.Solver()
    solver.from_string(script)
    return {"unsat": True, "sat": False}.get(str(solver.check()))


def limited(solver, script, seconds):
    """In a process of its own, which ends once it has had its CPU time."""
    ours, theirs = multiprocessing.Pipe()

    def work():
        signal.setitimer(signal.ITIMER_PROF, seconds)
        start = process_time()
        theirs.send((solver(script), process_time() - start))

    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGPROF), script
    return ours.recv() if ours.poll() else (None, seconds)


def by_prove(goal, given, seconds):
    start = process_time()
    answer = prove(goal, given, time_limit=seconds)
    spent = process_time() - start
    if answer.status == "undecided":
        return None, spent
    assert check(answer.certificate).status == answer.status and not answer.contradictory
    return bool(answer), spent


def kind(line):
    if re.search(r"\b(sum|dot|norm)\(", line):
        return "sums and vectors"
    return "exp or ln" if re.search(r"\b(exp|ln|log|cosh|tanh|e)\b", line) else "powers and roots"


def main(seconds):
    text = Path(__file__).with_name("unseen.txt").read_text(encoding="utf-8")
    seen = (Path(__file__).parents[1] / "algebra" / "theory.txt").read_text(encoding="utf-8").splitlines()
    rows = []
    for truth, part in zip((True, False), text.split("\nfalse\n"), strict=True):
        for line in (line for line in part.splitlines() if line[0] != "#"):
            assert line not in seen, line
            hypotheses, conclusion = line.split("|")
            goal, given = parse(conclusion), [parse(h) for h in hypotheses.split(";") if h.strip()]
            script = "\n".join(Script(read(goal, given, ())).lines)
            results = [
                by_prove(goal, given, seconds),
                *(limited(s, script, seconds) for s in (by_cvc5, by_z3)),
            ]
            rows.append((kind(line), truth, results))
            marks = (
                "?" if verdict is None else "+" if verdict == truth else "WRONG" for verdict, _ in results
            )
            print(*marks, f"{results[0][1]:.2f} s", line, flush=True)
    print(f"\n| Questions | Count | `prove` | cvc5 {cvc5.__version__} | Z3 {z3.get_version_string()} |")
    for name, truth in sorted({row[:2] for row in rows}, key=lambda key: (key[0], not key[1])):
        group = [results for *key, results in rows if key == [name, truth]]
        counts = (sum(results[n][0] == truth for results in group) for n in range(3))
        print(f"| {name}, {str(truth).lower()} | {len(group)} |", " | ".join(map(str, counts)), "|")
    for n, name in enumerate(["prove", "cvc5", "Z3"]):
        decided = [results[n][1] for _, truth, results in rows if results[n][0] == truth]
        wrong = sum(results[n][0] == (not truth) for _, truth, results in rows)
        medians = (statistics.median(times) for times in ([r[n][1] for *_, r in rows], decided))
        print(
            f"{name}: {len(decided)} of {len(rows)}, {wrong} wrong;",
            "median {:.2f} s, and {:.2f} s where decided".format(*medians),
        )


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 4)
