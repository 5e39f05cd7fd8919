import pytest
from sympy import Eq, Ne, symbols

from lrh_proofs.algebra import Incoherent, Matrix, RankAtMost, Vector, dot, norm, readout
from lrh_proofs.algebra.letters import A, B, C, d, i, j, k, m, n, r, s, u, v, x, z
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.algebra.typeset import POWER, QUANTIFIER, RELATION, Named, typeset
from lrh_proofs.checker.audit import claim_path, manifest, read
from lrh_proofs.checker.proof import read_terms
from lrh_proofs.checker.terms import FALSE, ZERO, bind, make, variable

lam, epsilon = symbols("lambda epsilon")
a_star = Vector("a_star")


def binder(op, var, *parts):
    return bind(op, to_term(var), *map(to_term, parts))


def family(*parts):
    *indices, body = parts
    for index in reversed(indices):
        body = binder("lam", index, body)
    return body


def apply(op, *parts):
    return make(op, *map(to_term, parts))


PRODUCTS = family(i, j, dot(B(i), A(j), d))


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (dot(B(i), A(j), d), "⟨bᵢ, aⱼ⟩"),
        (dot(B(i), A(j), n) * norm(u, d), "⟨bᵢ, aⱼ⟩ₙ·‖u‖"),
        (readout(A, B, d, m, z, i), "(BᵀAz)ᵢ"),
        (A(j, r), "aⱼ(r)"),
        (Matrix("M")(i, j), "Mᵢⱼ"),
        (dot(A(j), Vector("a"), d), "⟨Aⱼ, a⟩"),
        (binder("sum", j, m, apply("ind", Ne(z(j), 0))), "#{j < m : zⱼ ≠ 0}"),
        (family(r, apply("ind", Eq(r, i))), "eᵢ"),
        (family(r, C(i, r) + lam * a_star(r)), "cᵢ + λa*"),
        (family(r, u(r) - x * v(r)), "u − x·v"),
        (family(r, apply("mul", u(r), x + 1)), "(x + 1)·u"),
        (dot(Vector("u_perp"), Vector("u_hat"), d), "⟨u⊥, û⟩"),
        (Vector("u_tilde")(i) + symbols("x_prime"), "x′ + ũᵢ"),
        (apply("add", k, apply("mul", x, -2 * s - 1)), "k − x·(2·s + 1)"),
        (family(r, u(r) * v(r)), "(uᵣ·vᵣ)ᵣ"),
        (family(r, u(r) + 1), "(uᵣ + 1)ᵣ"),
        (family(r, r * u(r)), "(r·uᵣ)ᵣ"),
        (family(i, r, C(i, r) + lam * a_star(r)), "(cᵢ + λa*)ᵢ"),
        (family(i, j, i * j), "[i·j]ᵢⱼ"),
        (apply("RankAtMost", PRODUCTS, n, d), "RankAtMost(BᵀA, n, d)"),
        # Taken by columns, this matrix is AᵀB.
        (apply("image", PRODUCTS, u, m, r), "([⟨bᵢ, aⱼ⟩]ᵢⱼu)ᵣ"),
        (apply("binom", apply("add", ZERO, s), s), "binom(s, s)"),
        (apply("implies", x < 1, FALSE), "it is false that x < 1"),
        (apply("and", epsilon > 0, epsilon < 1), "0 < ε < 1"),
        (apply("and", x < 1, epsilon > 1), "x < 1 ∧ ε > 1"),
    ],
)
def test_the_papers_notation(term, text):
    assert typeset(to_term(term), dimension=to_term(d)) == text


def test_latex():
    assert typeset(family(r, C(i, r) + lam * a_star(r)), latex=True) == r"{c}_{i} + \lambda \,a^{*}"


def test_a_named_notion_keeps_its_hyphen_and_is_bracketed_by_its_precedence():
    def names(t):
        if t.op == "Incoherent":
            return Named("{0} is {1}-incoherent", r"{0}\text{{ is }}{1}", RELATION, (t.args[0], t.args[3]))

    term = make("not", to_term(Incoherent(C, d, m, 1 - x)))
    assert typeset(term, names=names) == "¬(C is (1 − x)-incoherent)"
    assert typeset(term, latex=True, names=names) == r"\neg \left(C\text{ is }\left(1 - x\right)\right)"


def test_names_are_tried_outermost_first_and_inside_flattened_sums():
    inner = to_term(k + 1)
    outer = apply("mul", inner, x)
    known = {inner: variable("p"), outer: variable("q")}
    assert typeset(apply("add", outer, inner, s), names=known.get) == "q + p + s"
    known[inner] = Named("next({0})", "", arguments=[to_term(k)], least=[QUANTIFIER])
    assert typeset(apply("add", inner, s), names=known.get) == "next(k) + s"


def test_a_binder_does_not_capture_a_name_and_a_name_may_use_a_bound_variable():
    assert typeset(binder("all", i, m, i < k), names={to_term(k): to_term(i)}.get) == "∀i′ < m: i′ < i"

    def entry(t):
        return Named("u[{0}]", "", arguments=[t.args[1]]) if t.op == "app" else None

    assert typeset(binder("all", i, m, u(i) > 0), names=entry) == "∀i < m: u[i] > 0"


def test_arguments_after_an_underscore_make_one_subscript():
    term = to_term(x**2)
    entry = {term: Named("(M − I)_{0}{1}", "(M - I)_{0}{1}", arguments=[to_term(i), to_term(k)])}
    assert typeset(term, names=entry.get) == "(M − I)ᵢₖ"
    assert typeset(term, latex=True, names=entry.get) == "(M - I)_{ik}"


def test_a_named_matrix_has_entries_and_a_name_may_hold_its_own_term():
    M = Matrix("M")
    product = {to_term(M): Named("BᵀA", r"B^\top A", POWER)}
    assert typeset(to_term(M(i, j)), names=product.get) == "(BᵀA)ᵢⱼ"
    ranked = to_term(RankAtMost(M, n, d))
    boxed = {ranked: Named("«{0}»", "", arguments=[ranked])}
    assert typeset(ranked, names=boxed.get) == "«RankAtMost(M, n, d)»"


def test_no_shipped_statement_shows_a_lambda_term():
    for id in manifest():
        certificate = read(claim_path(id))
        statement = read_terms(certificate["terms"][: certificate["statement"] + 1])[-1]
        assert "↦" not in typeset(statement) and r"\mapsto" not in typeset(statement, latex=True), id
