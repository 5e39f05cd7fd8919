(** The rules of inference, and the proof that each is sound. Sequents are kept in normal form. *)

From LRH Require Export Arithmetic.

(** [s] is the position of an earlier step, and other letters are positions of terms. [given] stands for the
    rules axiom, cite and borrow: it takes one of the statements that the proof is given. *)
Inductive step :=
  | assume (f : N)
  | discharge (s f : N)
  | logic (f : N) (premises : list N)
  | arithmetic (literals : list N) (lines : list line)
  | specialise (f t : N)
  | witness (s f c : N)
  | substitute (s : N) (variables values : list N)
  | induction (f n : N)
  | choice (f : N)
  | indicates (f : N)
  | compute (f : N)
  | given (k : N).

(** * Formulas that hold outright *)

Definition successor (x : name) : term := match x with Bound O => Bin Plus (Var x) (Num 1) | _ => Var x end.

Definition induction_formula (body n : term) : term :=
  let step := Bin Implies (Bin And (Un Natural (Var (Bound 0))) body) (subst successor body) in
  Bin Implies (chain And Top [instantiate 0 body (Num 0); Bind (Every 0) Top step; Un Natural n])
    (instantiate 0 body n).

Lemma induction_valid body n : valid (induction_formula body n).
Proof.
  intro e. cbn [induction_formula chain holds]. rewrite !(proj2 (alike_instantiate _ _ _ _)). simpl.
  intros (Z & S & k & ->). induction k as [|k IH]; trivial. rewrite S_INR.
  assert (A : alike (subst successor body) (push (fun _ => INR k) e) body (push (fun _ => INR k + 1) e)).
  { apply alike_subst. now intros [|[]]. }
  rewrite <- (proj2 A). apply S. auto using natural_INR.
Qed.

(** Under the new binders the index is variable 0, and the function is variable 1. *)
Definition chosen (x : name) : term :=
  match x with Bound 0 => Bin App (Var (Bound 1)) (Var (Bound 0)) | Bound 1 => Var (Bound 0) | _ => Var x end.

Definition choice_formula (s : nat) (n body : term) : term :=
  Bin Implies (Bind All n (Bind (Exist s) Top body)) (Bind (Exist (S s)) Top (Bind All (lift n) (subst chosen body))).

(** The range is finite, so this needs no axiom of choice. *)
Lemma finite_choice {T} (P : R -> T -> Prop) n : T ->
  (forall i, index i n -> exists x, P i x) -> exists f, forall i, index i n -> P i (f i).
Proof.
  intro default. setoid_rewrite index_count. induction (count n) as [|k IH]; intro H.
  - exists (fun _ => default). now intros ? (? & _ & ?).
  - destruct IH as [f F]; [intros ? (j & -> & ?); apply H; exists j; auto|].
    destruct (H (INR k)) as [x X]; [eauto|].
    exists (fun i => if Req_EM_T i (INR k) then x else f i). intros ? (j & -> & ?).
    destruct Req_EM_T as [->|N]; trivial. apply F. exists j. split; trivial. assert (j <> k) by congruence. lia.
Qed.

Lemma choice_valid s n body : valid (choice_formula s n body).
Proof.
  intros e H. cbn [holds] in *. apply finite_choice in H as [f F]; [|exact (project s (fun _ => 0))].
  exists f. intro i. rewrite value_lift. intros I%F.
  enough (A : forall x, alike (chosen x) (push (fun _ => i) (push (inject (S s) f) e))
                          (Var x) (push (inject s (f i)) (push (fun _ => i) e))).
  - now rewrite (proj2 (alike_subst body _ _ _ A)).
  - now intros [|[|[]]].
Qed.

Definition indicator_formula (f : term) : term :=
  Bin And (Bin Implies f (Bin Equal (Un Ind f) (Num 1))) (Bin Implies (Un Not f) (Bin Equal (Un Ind f) (Num 0))).

Lemma indicator_valid f : valid (indicator_formula f).
Proof. intro. split; cbn [holds value real]; [apply indicator_true | apply indicator_false]. Qed.

(** * Sequents *)

(** Hypotheses are positions of formulas, in order. *)
Record sequent := Sequent { hypotheses : list N; conclusion : term }.

Definition union : list N -> list N -> list N := merge N.compare (fun x _ rest => x :: rest).

Lemma in_union x p q : In x (union p q) <-> In x p \/ In x q.
Proof.
  unfold union. apply merge_ind with (p := p) (q := q); simpl; try tauto. intros ? ? ? ? ? ->%N.compare_eq. tauto.
Qed.

Section Rules.
  (** The term at a position, its sort, its normal form, and whether two positions spell one term.
      Soundness needs nothing of these four. *)
  Variables (term_at : N -> term) (sort_at : N -> nat) (formula_at : N -> term) (same_at : N -> N -> bool).
  Variable givens : list term.

  Definition outright (f : term) : option sequent := Some (Sequent [] (normal f)).
  Definition without (dropped : N -> bool) (f : term) : list N -> list N :=
    filter (fun h => if dropped h then negb (same (formula_at h) f) else true).
  Definition fresh (c : positive) (fs : list term) : bool := negb (existsb (mentions (Free c)) fs).
  Definition variable_at (v : N) : option positive :=
    match term_at v with Var (Free c) => Some c | _ => None end.

  Fixpoint gather (done : Map.t sequent) (premises : list N) : option (list N * list term) :=
    match premises with
    | [] => Some ([], [])
    | s :: rest =>
        p <- get done s ;; g <- gather done rest ;; Some (union (hypotheses p) (fst g), conclusion p :: snd g)
    end.

  Fixpoint replacements (fixed : list term) (pairs : list (N * N)) : option (list (positive * term)) :=
    match pairs with
    | [] => Some []
    | (v, t) :: rest =>
        c <- variable_at v ;; others <- replacements fixed rest ;;
        provided (fresh c fixed) (fun _ => (c, at_sort (sort_at v) (term_at t)) :: others)
    end.

  (** The body of a universal formula at [t], if [t] has the right sort. *)
  Definition instance (f : term) (s : nat) (t : term) : option term :=
    match f with
    | Bind (Every r) _ body => provided (r =? s)%nat (fun _ => normal (instantiate r body t))
    | _ => None
    end.

  Definition apply_rule (done : Map.t sequent) (_ : N) (rule : step) : option sequent :=
    match rule with
    | assume f => Some (Sequent [f] (formula_at f))
    | discharge s f =>
        p <- get done s ;;
        Some (Sequent (without (same_at f) (formula_at f) (hypotheses p)) (implication (formula_at f) (conclusion p)))
    | logic f premises =>
        g <- gather done premises ;;
        provided (contradictory (negation (formula_at f) :: snd g)) (fun _ => Sequent (fst g) (formula_at f))
    | arithmetic literals lines =>
        let literals := map term_at literals in
        if infeasible term_at literals lines then outright (Un Not (chain And Top literals)) else None
    | specialise f t =>
        g <- instance (formula_at f) (sort_at t) (term_at t) ;; Some (Sequent [] (implication (formula_at f) g))
    | witness s f v =>
        p <- get done s ;; c <- variable_at v ;; g <- instance (formula_at f) (sort_at v) (Var (Free c)) ;;
        let others := without (fun _ => true) (implication g (formula_at f)) (hypotheses p) in
        provided (fresh c (formula_at f :: conclusion p :: map formula_at others)) (fun _ => Sequent others (conclusion p))
    | substitute s vs ts =>
        p <- get done s ;; pairs <- replacements (map formula_at (hypotheses p)) (rev (List.combine vs ts)) ;;
        Some (Sequent (hypotheses p) (normal (subst (replacing pairs) (conclusion p))))
    | induction f n => c <- variable_at n ;; outright (induction_formula (abstract c (term_at f)) (Var (Free c)))
    | choice f =>
        match term_at f with Bind All n (Bind (Exist s) _ body) => outright (choice_formula s n body) | _ => None end
    | indicates f => outright (indicator_formula (term_at f))
    | compute f => match decide (term_at f) [] with Some true => outright (term_at f) | _ => None end
    | given k => f <- nth_error givens (N.to_nat k) ;; outright f
    end.

  (** * Soundness *)

  Definition supposed (hs : list N) (e : env) : Prop := forall h, In h hs -> holds (formula_at h) e.
  Definition true_sequent (p : sequent) : Prop := forall e, supposed (hypotheses p) e -> holds (conclusion p) e.

  Lemma outright_sound f p : outright f = Some p -> valid f -> true_sequent p.
  Proof. intros [= <-] H e _. apply holds_normal, H. Qed.

  Lemma supposed_without d f hs e : supposed (without d f hs) e -> holds f e -> supposed hs e.
  Proof.
    intros H F h I. destruct (same (formula_at h) f) eqn:E; [now rewrite (same_eq _ _ E)|].
    apply H, filter_In. rewrite E. now destruct d.
  Qed.

  Lemma fresh_sound c fs f v e : fresh c fs = true -> In f fs -> holds f (set c v e) = holds f e.
  Proof.
    intros F%negb_true_iff I. apply holds_fresh, not_true_is_false. intro.
    rewrite (proj2 (existsb_exists _ _)) in F; eauto; easy.
  Qed.

  Lemma gather_sound done e premises : each true_sequent done ->
    forall g, gather done premises = Some g -> supposed (fst g) e -> all_hold (snd g) e.
  Proof.
    intro D. induction premises as [|s rest IH]; simpl; intro; [intros [= <-]; constructor|].
    destruct get eqn:E; [|easy]. destruct gather; intros [= <-] H.
    constructor; [apply (D _ _ E) | apply IH; trivial]; intros h I; apply H, in_union; auto.
  Qed.

  Lemma replacements_sound fixed pairs : forall found, replacements fixed pairs = Some found ->
    Forall no_formula found /\ forall f e, In f fixed -> holds f (assigning found e) = holds f e.
  Proof.
    induction pairs as [|[v t] rest IH]; simpl; intro; [now intros [= <-]|].
    destruct variable_at; [|easy]. destruct replacements; [|easy]. destruct fresh eqn:F; intros [= <-].
    destruct (IH _ eq_refl). split; [constructor; trivial; intro; apply holds_at_sort|].
    intros. simpl. erewrite fresh_sound; eauto.
  Qed.

  Lemma specialise_sound f s t g e : instance f s t = Some g -> holds f e -> holds g e.
  Proof.
    destruct f as [| | | | |[]]; try easy. simpl. destruct Nat.eqb; intros [= <-] H.
    rewrite holds_normal, (proj2 (alike_instantiate _ _ _ _)). apply H.
  Qed.

  (** If the universal formula fails, a counterexample serves as c. If it holds, anything does. *)
  Lemma witness_exists f s c g e : instance f s (Var (Free c)) = Some g -> mentions (Free c) f = false ->
    exists v, holds g (set c v e) -> holds f e.
  Proof.
    destruct f as [| | | | |[| | | |r|] n body]; try easy. simpl. destruct Nat.eqb; intros [= <-] M.
    destruct (mentions _ n); [easy|].
    destruct (classic (forall x, holds body (push (inject r x) e))) as [|[x X]%not_all_ex_not]; [now exists (e (Free c))|].
    exists (inject r x). rewrite holds_normal, (proj2 (alike_instantiate _ _ _ _)). simpl.
    rewrite Pos.eqb_refl, project_inject. intro H. destruct X. rewrite <- (holds_fresh c _ (inject r x)) by trivial.
    replace (set c _ (push _ e)) with (push (inject r x) (set c (inject r x) e)); trivial.
    extensionality y. now destruct y as [|[]].
  Qed.

  Hypothesis givens_valid : Forall valid givens.

  Lemma rule_sound done k rule p : each true_sequent done -> apply_rule done k rule = Some p -> true_sequent p.
  Proof.
    intro D. destruct rule; cbn [apply_rule]; try (destruct get as [q|] eqn:Q; [apply D in Q | easy]).
    - (* assume *) intros [= <-] e H. apply H. now left.
    - (* discharge *) intros [= <-] e H. apply holds_implication. eauto using supposed_without.
    - (* logic *) destruct gather eqn:G; [|easy]. destruct contradictory eqn:C; intros [= <-] e H.
      apply NNPP. intro. apply (contradictory_sound _ e C). constructor; [now apply holds_negation|].
      eapply gather_sound; eauto.
    - (* arithmetic *) destruct infeasible eqn:I; [|easy]. intro O. apply (outright_sound _ _ O).
      intros e H%holds_chain. now apply (infeasible_sound _ _ _ e I).
    - (* specialise *) destruct instance eqn:I; intros [= <-] e _. eapply holds_implication, specialise_sound, I.
    - (* witness *) destruct variable_at as [x|]; [|easy]. destruct instance eqn:I; [|easy].
      destruct fresh eqn:F; intros [= <-] e H. simpl in *.
      destruct (witness_exists _ _ _ _ e I) as [v W]; [now apply negb_true_iff, orb_false_elim in F|].
      rewrite <- (fresh_sound _ _ _ v e F) by (simpl; auto). eapply Q, supposed_without.
      + intros h J. rewrite (fresh_sound _ _ _ v e F); [apply H, J | simpl; auto using in_map].
      + rewrite holds_implication, (fresh_sound _ _ (formula_at f) v e F); simpl; auto.
    - (* substitute *) destruct replacements eqn:R; intros [= <-] e H. apply replacements_sound in R as [N K].
      simpl. rewrite holds_normal, holds_replacing by trivial. apply Q. intros h I. rewrite K; auto using in_map.
    - (* induction *) destruct variable_at; [|easy]. eauto using outright_sound, induction_valid.
    - (* choice *) destruct term_at as [| | | | |[] n [| | | | |[]]]; try easy. eauto using outright_sound, choice_valid.
    - (* indicator *) eauto using outright_sound, indicator_valid.
    - (* compute *) destruct decide as [[]|] eqn:E; try easy. eauto using outright_sound, decide_valid.
    - (* given *) destruct nth_error eqn:E; [|easy]. intro O. apply (outright_sound _ _ O).
      eapply Forall_forall, nth_error_In; eauto.
  Qed.
End Rules.
