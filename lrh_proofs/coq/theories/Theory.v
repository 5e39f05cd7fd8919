(** The definitions, axioms and facts of the certificate format. Each axiom, and each fact but the one on
    volumes, is proved. A definition that differed from its readable form would make a theorem fail. *)

From LRH Require Export Trees.
From LRH Require Import Laws.

Section Writing.
  (** Notation for trees, after that of checker/theory. *)
  Open Scope string_scope.
  Notation "! n" := (leaf (_num (n # 1))) (at level 5).
  Notation "f @ x" := (Node _app [f; x]) (at level 20, left associativity).
  Notation "a + b" := (Node _add [a; b]).
  Notation "a * b" := (Node _mul [a; b]).
  Notation "a ^ b" := (Node _pow [a; b]).
  Notation "- a" := (Node _mul [leaf (_num (Qopp 1)); a]).
  Notation "a - b" := (a + - b).
  Notation "a / b" := (a * Node _inv [b]).
  Notation "a == b" := (Node _eq [a; b]).
  Notation "a <> b" := (Node _not [a == b]).
  Notation "a <= b" := (Node _le [a; b]).
  Notation "a < b" := (Node _lt [a; b]).
  Notation "a >= b" := (Node _ge [a; b]).
  Notation "a > b" := (Node _gt [a; b]).
  Notation "a ~> b" := (Node _implies [a; b]) (at level 90, right associativity).
  Notation and := (Node _and).
  Notation or := (Node _or).
  Notation nat' x := (Node _nat [x]).
  Notation use name := (Node (_defined name)).
  Notation sum i n := (bind Sum i [n]).
  Notation all i n := (bind All i [n]).
  Notation abs x := (use "abs" [x]).
  Notation dot u v d := (use "dot" [u; v; d]).

  Let real name := leaf (_var name 0).
  Let vector name := leaf (_var name 1).
  Let matrix name := leaf (_var name 2).
  Let d := real "d". Let i := real "i". Let j := real "j". Let k := real "k". Let l := real "l".
  Let m := real "m". Let n := real "n". Let r := real "r". Let s := real "s". Let x := real "x".
  Let y := real "y". Let delta := real "delta". Let eps := real "epsilon".
  Let f := vector "f". Let u := vector "u". Let v := vector "v". Let z := vector "z". Let T := vector "T".
  Let A := matrix "A". Let B := matrix "B". Let M := matrix "M".

  (** Coq has its own absolute value and minimum, which the normaliser relates to the maximum. *)
  Let primitives :=
    [Define "abs" [("x", O)] 0 (Un Abs (meaning_in [] x));
     Define "min" [("x", O); ("y", O)] 0 (Bin Min (meaning_in [] x) (meaning_in [] y))].

  Let abbreviations :=
    [("ceil", [x], - Node _floor [- x]);
     ("dot", [u; v; d], sum r d (u @ r * v @ r));
     ("norm", [u; d], Node _sqrt [dot u u d]);
     ("cos", [u; v; d], dot u v d / use "norm" [u; d] / use "norm" [v; d]);
     ("Sparse", [z; m; k], sum j m (Node _ind [z @ j <> !0]) <= k);
     ("Input", [z; m; k], and [all j m (abs (z @ j) <= !1); use "Sparse" [z; m; k]]);
     ("readout", [A; B; d; m; z; i], dot (B @ i) (bind Lam r [] (sum j m (z @ j * A @ j @ r))) d);
     ("Recovers", [A; B; d; m; k; eps], bind (Every 1) z []
        (use "Input" [z; m; k] ~> all i m (abs (use "readout" [A; B; d; m; z; i] - z @ i) < eps)));
     ("Achievable", [d; m; k; eps],
        bind (Exist 2) A [] (bind (Exist 2) B [] (use "Recovers" [A; B; d; m; k; eps])));
     ("Incoherent", [M; d; m; x],
        and [all i m (dot (M @ i) (M @ i) d == !1); all i m (all j m (i <> j ~> abs (dot (M @ i) (M @ j) d) < x))]);
     ("RankAtMost", [M; n; d],
        bind (Exist 2) A [] (bind (Exist 2) B [] (all i n (all j n (M @ i @ j == dot (A @ i) (B @ j) d)))));
     ("Binary", [z; m], all j m (or [z @ j == !0; z @ j == !1]));
     ("Classifies", [A; B; T; d; m; k], bind (Every 1) z []
        (use "Binary" [z; m] ~> use "Sparse" [z; m; k] ~>
         all i m (Node _iff [use "readout" [A; B; d; m; z; i] > T @ i; z @ i == !1])));
     ("softmax", [M; v; d; n; y], Node _exp [dot v (M @ y) d] / sum i n (Node _exp [dot v (M @ i) d]));
     ("odds", [M; v; d; n; x; y], use "softmax" [M; v; d; n; y] / use "softmax" [M; v; d; n; x]);
     ("Differ", [M; d; x; y; k; u], all r d (M @ y @ r - M @ x @ r == k * u @ r));
     ("image", [M; v; d; r], sum s d (M @ s @ r * v @ s));
     ("form", [M; u; v; d], sum r d (u @ r * use "image" [M; v; d; r]));
     ("Identity", [A; B; m; d], all r d (all s d (use "image" [A; B @ s; m; r] == Node _ind [r == s])));
     ("cov", [u; v; n], dot u v n / n - sum y n (u @ y) * sum y n (v @ y) / n / n)].

  Let define known '(name, variables, body) :=
    let parameter x := match x with Node (_var name sort) _ => (name, sort) | _ => ("", O) end in
    match sort_in known body with
    | Some sort => Define name (map parameter variables) sort (meaning_in known body) :: known
    | None => known
    end.

  Definition definitions : list definition := Eval vm_compute in fold_left define abbreviations primitives.

  Let floor x := Node _floor [x].
  Let max := Node _max [x; y].
  Let binom n k := Node _binom [n; k].
  Let exp x := Node _exp [x].

  (** The axioms and the three facts on exp. *)
  Definition laws : list (string * tree) := Eval vm_compute in
    [("congruence", x == y ~> f @ x == f @ y);
     ("inverse", x <> !0 ~> x / x == !1);
     ("square_root", x >= !0 ~> and [Node _sqrt [x] >= !0; Node _sqrt [x] ^ !2 == x]);
     ("maximum", and [max >= x; max >= y; or [max == x; max == y]]);
     ("integer_part", and [floor x <= x; x < floor x + !1;
                           or [and [x >= !0; nat' (floor x)]; and [x < !0; nat' (- floor x)]]]);
     ("natural_sign", nat' n ~> n >= !0);
     ("natural_closure", and [nat' m; nat' n] ~> and [nat' (m + n); nat' (m * n)]);
     ("natural_gap", and [nat' m; nat' n; m < n] ~> nat' (n - m - !1));
     ("sum_empty", sum i !0 (f @ i) == !0);
     ("sum_step", nat' n ~> sum i (n + !1) (f @ i) == sum i n (f @ i) + f @ n);
     ("power_step", nat' n ~> x ^ (n + !1) == x * x ^ n);
     ("pascal", and [nat' n; nat' k] ~>
        and [binom n !0 == !1; binom !0 (k + !1) == !0; binom (n + !1) (k + !1) == binom n k + binom n (k + !1)]);
     ("exp_sum", exp (x + y) == exp x * exp y);
     ("exp_tangent", exp x >= !1 + x);
     ("exp_log", x > !0 ~> exp (Node _ln [x]) == x)].

  Definition volume_fact : tree := Eval vm_compute in
    (and [nat' d; nat' m; nat' n; delta > !0; use "Binary" [T; m];
          all i n (all j m (abs (dot (B @ i) (A @ j) d) <= !1));
          all j m (all l m (and [T @ j == !1; T @ l == !1; j <> l] ~>
                            bind Any i [n] (abs (dot (B @ i) (A @ j) d - dot (B @ i) (A @ l) d) >= delta)))]
     ~> sum j m (T @ j) <= (!1 + !2 / delta) ^ d).
End Writing.

Definition sort_of : tree -> option Z := sort_in definitions.
Definition meaning : tree -> term := meaning_in definitions.
Definition true_tree (t : tree) : Prop := valid (meaning t).

Definition law (name : string) : tree :=
  match find (fun l => String.eqb (fst l) name) laws with Some (_, t) => t | None => unknown end.

Ltac spell_out :=
  match goal with |- true_tree ?t => let m := eval vm_compute in (meaning t) in change (valid m) end;
  intro e; cbn [holds value push real].

Lemma laws_true : Forall true_tree (map snd laws).
Proof.
  repeat apply Forall_cons; try apply Forall_nil; spell_out;
    [ now intros -> | apply Rinv_r | apply square_root | apply maximum
    | apply integer_part | apply natural_sign | intros []; now apply natural_closure
    | intros (? & ? & ?); now apply natural_gap | apply sum_empty | apply (sum_step (fun x => e _ [x]))
    | apply power_step | intros []; now apply pascal | apply exp_sum | apply exp_tangent | apply exp_log ].
Qed.

Lemma law_true name : existsb (fun l => String.eqb (fst l) name) laws = true -> true_tree (law name).
Proof.
  unfold law. generalize laws_true. induction laws as [|[] rest IH]; [easy|]. simpl.
  intros []%Forall_cons_iff. destruct String.eqb; auto.
Qed.

Lemma volume_fact_true : packing_volume -> true_tree volume_fact.
Proof.
  intro H. spell_out. intros (? & ? & ? & ? & ? & ? & Apart).
  apply (H (fun j r => e (Free (key "A" 2)) [j; r]) (fun j r => e (Free (key "B" 2)) [j; r])
           (fun j => e (Free (key "T" 1)) [j])) with (n := e (Free (key "n" 0)) []); try assumption.
  intros. now apply Apart.
Qed.
