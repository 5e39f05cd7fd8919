(** Polynomials with rational coefficients, in atoms that are terms.

    The lists are kept sorted so that equal polynomials are equal lists. No proof depends on that. *)

From LRH Require Export Substitution.

Definition monomial := list term.
Definition polynomial := list (monomial * Q).

Fixpoint product (m : monomial) (e : env) : R :=
  match m with [] => 1 | t :: rest => number t e * product rest e end.
Fixpoint total (p : polynomial) (e : env) : R :=
  match p with [] => 0 | (m, c) :: rest => real c * product m e + total rest e end.

(** A shorter monomial comes later. Multiplying by a monomial then keeps a polynomial sorted. *)
Fixpoint compare_monomials (m n : monomial) : comparison :=
  match m, n with
  | [], [] => Eq | [], _ => Gt | _, [] => Lt
  | s :: m, t :: n => compare s t >> compare_monomials m n
  end.

Lemma compare_monomials_eq m : forall n, compare_monomials m n = Eq -> m = n.
Proof. induction m; intros []; try easy. simpl. intros [->%compare_eq ?]%both_Eq. f_equal. auto. Qed.

Definition join : monomial -> monomial -> monomial := merge compare (fun s t rest => s :: t :: rest).

Lemma product_join e m n : product (join m n) e = product m e * product n e.
Proof.
  unfold join. apply merge_ind with (p := m) (q := n); simpl; intros;
    try replace (product r e) with (product p e * product q e); ring.
Qed.

Definition cons_nonzero (m : monomial) (c : Q) (p : polynomial) : polynomial :=
  match sign c with Eq => p | _ => (m, c) :: p end.

Lemma total_cons_nonzero m c p e : total (cons_nonzero m c p) e = real c * product m e + total p e.
Proof. unfold cons_nonzero. destruct (real_sign c) as [->| |]; simpl; ring. Qed.

Definition constant (c : Q) : polynomial := cons_nonzero [] c [].
Definition atom (t : term) : polynomial := [([t], 1%Q)].

Definition plus : polynomial -> polynomial -> polynomial :=
  merge (fun x y => compare_monomials (fst x) (fst y)) (fun x y => cons_nonzero (fst x) (qplus (snd x) (snd y))).
Definition opposite : polynomial -> polynomial := map (fun '(m, c) => (m, Qopp c)).
Definition minus (p q : polynomial) : polynomial := plus p (opposite q).

Fixpoint times (p q : polynomial) : polynomial :=
  match p with
  | [] => []
  | (m, c) :: rest => plus (map (fun '(n, d) => (join m n, qtimes c d)) q) (times rest q)
  end.

Fixpoint raise (p : polynomial) (n : nat) : polynomial :=
  match n with O => constant 1 | S n => times p (raise p n) end.

Lemma total_constant c e : total (constant c) e = real c.
Proof. unfold constant. rewrite total_cons_nonzero. simpl. ring. Qed.

Lemma total_atom t e : total (atom t) e = number t e.
Proof. simpl. ring. Qed.

Lemma total_plus e p q : total (plus p q) e = total p e + total q e.
Proof.
  unfold plus. apply merge_ind with (p := p) (q := q); clear; simpl; try (intros; ring).
  1, 2: intros [] ? ? ? ->; ring.
  intros [m c] [n d] p q r E%compare_monomials_eq H. simpl in *. rewrite total_cons_nonzero, real_plus, H, E. ring.
Qed.

Lemma total_opposite p e : total (opposite p) e = - total p e.
Proof. induction p as [|[] p IH]; cbn [opposite map total]; [|fold opposite; rewrite IH, real_opp]; ring. Qed.

Lemma total_minus p q e : total (minus p q) e = total p e - total q e.
Proof. unfold minus. now rewrite total_plus, total_opposite. Qed.

Lemma total_times p q e : total (times p q) e = total p e * total q e.
Proof.
  induction p as [|[m c] p IH]; simpl; [ring|]. rewrite total_plus, IH, Rmult_plus_distr_r. f_equal. clear.
  induction q as [|[n d] q IH]; simpl; [|rewrite IH, real_times, product_join]; ring.
Qed.

Lemma total_raise p n e : total (raise p n) e = total p e ^ n.
Proof. induction n as [|n IH]; cbn [raise]; [apply total_constant | now rewrite total_times, IH]. Qed.

Definition as_constant (p : polynomial) : option Q :=
  match p with [] => Some 0%Q | [([], c)] => Some c | _ => None end.

Lemma total_as_constant p c e : as_constant p = Some c -> total p e = real c.
Proof. destruct p as [|[[] ?] []]; intros [= <-]; simpl; ring. Qed.

Definition as_term (p : polynomial) : term :=
  chain Plus (Num 0) (map (fun '(m, c) => chain Times (Num 1) (match c with 1%Q => m | _ => Num c :: m end)) p).

Lemma number_chain_Times m e : number (chain Times (Num 1) m) e = product m e.
Proof. induction m as [|t [] IH]; simpl in *; rewrite ?IH; ring. Qed.

Lemma number_chain_Plus t l e : number (chain Plus (Num 0) (t :: l)) e = number t e + number (chain Plus (Num 0) l) e.
Proof. destruct l; simpl; ring. Qed.

Lemma number_as_term p e : number (as_term p) e = total p e.
Proof.
  unfold as_term. induction p as [|[m c] p IH]; trivial. cbn [map total].
  rewrite number_chain_Plus, IH, number_chain_Times. destruct c as [[|[]|] []]; simpl; ring.
Qed.

Global Hint Rewrite total_constant total_atom total_plus total_opposite total_minus total_times total_raise
  number_as_term : meaning.
