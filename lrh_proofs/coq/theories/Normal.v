(** Normal forms. A real term becomes a polynomial. A formula is rewritten with [And], [Not], [Every],
    [Natural] and 0 <= p. Only this is proved: normalising changes no value and no truth value. *)

From LRH Require Export Sums.

(** * Formulas from normal parts *)

Definition Bottom : term := Un Not Top.
Definition negation (f : term) : term := match f with Un Not g => g | _ => Un Not f end.
Definition truth (b : bool) : term := if b then Top else Bottom.

Fixpoint conjuncts (f : term) : list term :=
  match f with Top => [] | Bin And g rest => g :: conjuncts rest | _ => [f] end.

Definition conjunction (f g : term) : term :=
  if same f Bottom || same g Bottom then Bottom
  else chain And Top (merge compare (fun f _ rest => f :: rest) (conjuncts f) (conjuncts g)).
Definition implication (f g : term) : term := negation (conjunction f (negation g)).

Definition nonnegative (p : polynomial) : term :=
  match as_constant p with
  | Some c => truth (match sign c with Lt => false | _ => true end)
  | None => Bin Le (Num 0) (as_term p)
  end.

Definition all_hold (fs : list term) (e : env) : Prop := Forall (fun f => holds f e) fs.

Lemma holds_negation f e : holds (negation f) e <-> ~ holds f e.
Proof. destruct f as [| | |[]| |]; simpl; tauto. Qed.

Lemma holds_truth b e : holds (truth b) e <-> b = true.
Proof. destruct b; simpl; intuition congruence. Qed.

Lemma holds_conjuncts f e : all_hold (conjuncts f) e <-> holds f e.
Proof.
  unfold all_hold. induction f as [| | | |[]|]; simpl; rewrite ?Forall_cons_iff, ?Forall_nil_iff; simpl; tauto.
Qed.

Lemma holds_chain fs e : holds (chain And Top fs) e <-> all_hold fs e.
Proof.
  unfold all_hold. induction fs as [|f fs IH]; [now rewrite Forall_nil_iff|].
  rewrite Forall_cons_iff, <- IH. destruct fs; simpl; tauto.
Qed.

Lemma holds_conjunction f g e : holds (conjunction f g) e <-> holds f e /\ holds g e.
Proof.
  unfold conjunction. destruct orb eqn:E.
  - apply orb_prop in E as [->%same_eq | ->%same_eq]; simpl; tauto.
  - rewrite holds_chain, <- (holds_conjuncts f), <- (holds_conjuncts g). unfold all_hold.
    apply merge_ind with (p := conjuncts f) (q := conjuncts g); intros;
      rewrite ?Forall_cons_iff, ?Forall_nil_iff; try tauto.
    replace y with x by now apply compare_eq. tauto.
Qed.

Lemma holds_implication f g e : holds (implication f g) e <-> (holds f e -> holds g e).
Proof. unfold implication. rewrite holds_negation, holds_conjunction, holds_negation. tauto. Qed.

Lemma holds_nonnegative p e : holds (nonnegative p) e <-> 0 <= total p e.
Proof.
  unfold nonnegative. destruct as_constant as [c|] eqn:E; [|simpl; now rewrite number_as_term].
  rewrite (total_as_constant _ _ _ E). destruct (real_sign c); simpl; intuition lra.
Qed.

Global Hint Rewrite holds_negation holds_truth holds_conjunction holds_implication holds_nonnegative : meaning.

(** * Polynomials from normal parts *)

Definition indicator_of (f : term) : polynomial :=
  let plain g := if same g Top then constant 1 else atom (Un Ind g) in
  match f with Un Not g => minus (constant 1) (plain g) | _ => plain f end.

Definition inverse_of (p : polynomial) : polynomial :=
  match as_constant p with
  | Some c => match sign c with Eq => atom (Un Inv (Num c)) | _ => constant (/ c) end
  | None => atom (Un Inv (as_term p))
  end.

Definition power_of (p q : polynomial) : polynomial :=
  let unknown := atom (Bin Pow (as_term p) (as_term q)) in
  match as_constant q with
  | Some c => if qnatural c && (Qnum c <=? 32)%Z then raise p (qcount c) else unknown
  | None => unknown
  end.

Definition maximum_of (p q : polynomial) : polynomial :=
  let (s, t) := (as_term p, as_term q) in
  atom (match compare s t with Gt => Bin Max t s | _ => Bin Max s t end).

Lemma total_indicator_of f e : total (indicator_of f) e = indicator (holds f e).
Proof.
  assert (P : forall g, total (if same g Top then constant 1 else atom (Un Ind g)) e = indicator (holds g e)).
  { intro. destruct same eqn:E; autorewrite with meaning; trivial. now rewrite (same_eq _ _ E), indicator_true. }
  destruct f as [| | |[]| |]; try apply P. unfold indicator_of. rewrite total_minus, total_constant, P.
  symmetry. apply indicator_not.
Qed.

Lemma total_inverse_of p e : total (inverse_of p) e = / total p e.
Proof.
  unfold inverse_of. destruct as_constant eqn:E; [|rewrite total_atom; simpl; now rewrite number_as_term].
  rewrite (total_as_constant _ _ _ E). destruct sign; autorewrite with meaning; auto using real_inv.
Qed.

Lemma total_power_of p q e : total (power_of p q) e = power (total p e) (total q e).
Proof.
  unfold power_of. destruct as_constant eqn:E; [destruct (_ && _)|].
  1: unfold power; now rewrite total_raise, (total_as_constant _ _ _ E), real_count.
  all: rewrite total_atom; simpl; now rewrite !number_as_term.
Qed.

Lemma total_maximum_of p q e : total (maximum_of p q) e = Rmax (total p e) (total q e).
Proof. unfold maximum_of. rewrite total_atom. destruct compare; simpl; rewrite !number_as_term; auto using Rmax_comm. Qed.

Global Hint Rewrite total_indicator_of total_inverse_of total_power_of total_maximum_of : meaning.

(** * The normaliser *)

Definition applied (t : term) (arguments : list term) : term := fold_left (Bin App) arguments t.

Lemma number_applied l e : forall t, number (applied t l) e = value t e (map (fun a => number a e) l).
Proof. induction l as [|a l IH]; intro; simpl; now rewrite ?IH. Qed.

Definition in_range (n : term) : term := Bin And (Un Natural (Var (Bound 0))) (Bin Less (Var (Bound 0)) (lift n)).

Section Step.
  (** One level of the recursion. [expand t l] is the polynomial of [t] applied to the arguments [l]. *)
  Variables (expand : term -> list term -> polynomial) (normal : term -> term).
  Notation poly t := (expand t []).
  Notation tidy t := (as_term (poly t)).

  Definition expand_step (t : term) (l : list term) : polynomial :=
    match t with
    | Num c => constant c
    | Bin App f a => expand f (a :: l)
    | Bind Lam _ b => match l with a :: l => expand (instantiate 0 b a) l | [] => atom t end
    | Bind Sum n b => sum_over (fun t => tidy t) (tidy n) (poly b)
    | Un Real a => poly a
    | Un Neg a => opposite (poly a)
    | Un Inv a => inverse_of (poly a)
    | Un Abs a => let p := poly a in maximum_of p (opposite p)
    | Un (Raise n) a => raise (poly a) n
    | Un Ind f => indicator_of (normal f)
    | Un o a => atom (Un o (tidy a))
    | Bin Plus a b => plus (poly a) (poly b)
    | Bin Times a b => times (poly a) (poly b)
    | Bin Max a b => maximum_of (poly a) (poly b)
    | Bin Min a b => opposite (maximum_of (opposite (poly a)) (opposite (poly b)))
    | Bin Pow a b => power_of (poly a) (poly b)
    | Bin Binom a b => atom (Bin Binom (tidy a) (tidy b))
    | _ => atom (applied t (map (fun a => tidy a) l))
    end.

  Definition normal_step (f : term) : term :=
    match f with
    | Un Not g => negation (normal g)
    | Un Natural a =>
        let p := poly a in
        match as_constant p with Some c => truth (qnatural c) | None => Un Natural (as_term p) end
    | Bin Le a b | Bin Ge b a => nonnegative (minus (poly b) (poly a))
    | Bin Less a b | Bin Greater b a => negation (nonnegative (minus (poly a) (poly b)))
    | Bin Equal a b => let p := minus (poly b) (poly a) in conjunction (nonnegative p) (nonnegative (opposite p))
    | Bin And g h => conjunction (normal g) (normal h)
    | Bin Or g h => implication (negation (normal g)) (normal h)
    | Bin Implies g h => implication (normal g) (normal h)
    | Bin Iff g h => let (g, h) := (normal g, normal h) in conjunction (implication g h) (implication h g)
    | Bind (Every s) _ g => Bind (Every s) Top (normal g)
    | Bind (Exist s) _ g => Un Not (Bind (Every s) Top (negation (normal g)))
    | Bind All n g => normal (Bind (Every 0) Top (Bin Implies (in_range n) g))
    | Bind Any n g => normal (Bind (Exist 0) Top (Bin And (in_range n) g))
    | _ => f
    end.

  Hypothesis total_expand : forall t l e, total (expand t l) e = value t e (map (fun a => number a e) l).
  Hypothesis holds_normal : forall f e, holds (normal f) e <-> holds f e.

  Lemma number_tidy t e : number (tidy t) e = number t e.
  Proof. now rewrite number_as_term, total_expand. Qed.

  Lemma total_expand_step t l e : total (expand_step t l) e = value t e (map (fun a => number a e) l).
  Proof.
    assert (A : total (atom (applied t (map (fun a => tidy a) l))) e = value t e (map (fun a => number a e) l)).
    { rewrite total_atom, number_applied, map_map. f_equal. apply map_ext. intro. apply number_tidy. }
    destruct t as [| | |[]|[]|[]]; try exact A; clear A; cbn [expand_step]; autorewrite with meaning;
      rewrite ?total_expand; cbn [value map]; rewrite ?number_tidy; trivial.
    - unfold Rabs, Rmax. destruct Rcase_abs, Rle_dec; lra.
    - now apply indicator_iff.
    - unfold Rmin, Rmax. do 2 destruct Rle_dec; lra.
    - rewrite total_sum_over, number_tidy by apply number_tidy. apply sum_ext. intro. apply total_expand.
    - destruct l; [now rewrite total_atom|]. rewrite total_expand. apply equal_f, alike_instantiate.
  Qed.

  Lemma holds_normal_step f e : holds (normal_step f) e <-> holds f e.
  Proof.
    destruct f as [| | |[]|[]|[]]; try easy; cbn [normal_step]; autorewrite with meaning;
      rewrite ?total_expand, ?holds_normal; cbn [holds map in_range]; try tauto; try (split; intros; lra).
    - rewrite <- (total_expand f [] e : _ = number f e).
      destruct as_constant eqn:E; [|simpl; now rewrite number_as_term].
      rewrite holds_truth, (total_as_constant _ _ _ E). apply real_natural.
    - setoid_rewrite (fun v => equal_f (value_lift f1 v e)). reflexivity.
    - setoid_rewrite (fun v => equal_f (value_lift f1 v e)). reflexivity.
    - now setoid_rewrite holds_normal.
    - setoid_rewrite holds_negation. setoid_rewrite holds_normal.
      split; [apply not_all_not_ex | intros [x X] N; exact (N x X)].
  Qed.
End Step.

(** Without fuel a term is left as it is, which can only make a proof fail. *)
Fixpoint expand_with (fuel : nat) (t : term) (l : list term) : polynomial :=
  match fuel with O => atom (applied t l) | S n => expand_step (expand_with n) (normal_with n) t l end
with normal_with (fuel : nat) (f : term) : term :=
  match fuel with O => f | S n => normal_step (expand_with n) (normal_with n) f end.

Lemma with_fuel n :
  (forall t l e, total (expand_with n t l) e = value t e (map (fun a => number a e) l)) /\
  (forall f e, holds (normal_with n f) e <-> holds f e).
Proof.
  induction n as [|n []]; split; intros; cbn [expand_with normal_with];
    auto using total_expand_step, holds_normal_step; now rewrite ?total_atom, ?number_applied.
Qed.

Definition fuel : nat := 10 ^ 5.
Definition polynomial_of (t : term) : polynomial := expand_with fuel t [].
Definition normal : term -> term := normal_with fuel.

Lemma total_polynomial_of t e : total (polynomial_of t) e = number t e.
Proof. apply (with_fuel fuel). Qed.

Lemma holds_normal f e : holds (normal f) e <-> holds f e.
Proof. apply (with_fuel fuel). Qed.

Global Hint Rewrite total_polynomial_of holds_normal : meaning.
Global Opaque fuel polynomial_of normal.
