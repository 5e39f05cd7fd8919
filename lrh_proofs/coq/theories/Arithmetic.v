(** Comparisons cannot all hold if sums and products of them, and of squares, give a false one. *)

From LRH Require Export Logic Evaluate.

(** A line refers to terms and to earlier lines by position. *)
Inductive line := square (t : N) | product_of (i j : N) | combination (weights lines : list N).

Inductive relation := Zero | Nonnegative | Positive.
Definition fact := (relation * polynomial)%type.
Definition says (f : fact) (e : env) : Prop :=
  let x := total (snd f) e in match fst f with Zero => x = 0 | Nonnegative => 0 <= x | Positive => 0 < x end.

Definition fact_of (f : term) : option fact :=
  match f with
  | Bin o a b =>
      r <- match o with Equal => Some Zero | Le => Some Nonnegative | Less => Some Positive | _ => None end ;;
      Some (r, minus (polynomial_of b) (polynomial_of a))
  | _ => None
  end.

Definition multiply (f g : fact) : fact :=
  (match fst f, fst g with Zero, _ | _, Zero => Zero | Positive, Positive => Positive | _, _ => Nonnegative end,
   times (snd f) (snd g)).

Definition add (f g : fact) : fact :=
  (match fst f, fst g with Positive, _ | _, Positive => Positive | Zero, Zero => Zero | _, _ => Nonnegative end,
   plus (snd f) (snd g)).

Definition weigh (w : polynomial) (f : fact) : option fact :=
  match fst f, option_map sign (as_constant w) with
  | Zero, _ | _, Some Gt => Some (fst f, times w (snd f))
  | _, _ => None
  end.

Definition absurd (f : fact) : bool :=
  match fst f, option_map sign (as_constant (snd f)) with
  | _, Some Lt | Zero, Some Gt | Positive, Some Eq => true
  | _, _ => false
  end.

Section Lines.
  Variable term_at : N -> term.

  Fixpoint combine (done : Map.t fact) (weights lines : list N) : option fact :=
    match weights, lines with
    | [], [] => Some (Zero, [])
    | w :: weights, i :: lines =>
        f <- get done i ;; f <- weigh (polynomial_of (term_at w)) f ;;
        g <- combine done weights lines ;; Some (add f g)
    | _, _ => None
    end.

  Definition derive (done : Map.t fact) (_ : N) (l : term + line) : option fact :=
    match l with
    | inl literal => fact_of literal
    | inr (square t) => let p := polynomial_of (term_at t) in Some (Nonnegative, times p p)
    | inr (product_of i j) => f <- get done i ;; g <- get done j ;; Some (multiply f g)
    | inr (combination weights lines) => combine done weights lines
    end.

  Definition infeasible (literals : list term) (lines : list line) : bool :=
    let all := map inl literals ++ map inr lines in
    match replay derive all with
    | inr done => match get done (last_position all) with Some f => absurd f | None => false end
    | inl _ => false
    end.

  Lemma weigh_sound w f g e : weigh w f = Some g -> says f e -> says g e.
  Proof.
    unfold weigh, says. destruct f as [[] p], (as_constant w) as [c|] eqn:E; simpl;
      try destruct (real_sign c); intros [= <-]; simpl; rewrite total_times, ?(total_as_constant _ _ _ E); nra.
  Qed.

  Lemma combine_sound done e weights : each (fun f => says f e) done ->
    forall lines f, combine done weights lines = Some f -> says f e.
  Proof.
    intro D. induction weights as [|w rest IH]; intros [|i lines] f; try easy; simpl; [now intros [= <-]|].
    destruct get eqn:F; [|easy]. destruct weigh as [[r p]|] eqn:W; [|easy]. specialize (IH lines).
    destruct combine as [[s q]|]; intros [= <-]. generalize (weigh_sound _ _ _ e W (D _ _ F)) (IH _ eq_refl).
    unfold says. destruct r, s; simpl; rewrite total_plus; lra.
  Qed.

  Lemma infeasible_sound literals lines e : infeasible literals lines = true -> ~ all_hold literals e.
  Proof.
    unfold infeasible. destruct replay as [|all] eqn:R; [easy|]. destruct get as [f|] eqn:G; [|easy]. intros A H.
    apply (replay_sound (fun f => says f e)) in R; [apply R in G|].
    - revert A G. unfold absurd, says. destruct f as [[] p]; simpl; (destruct as_constant as [c|] eqn:E; [|easy]);
        rewrite (total_as_constant _ _ _ E); simpl; destruct (real_sign c); easy || lra.
    - intros done k l g [(t & <- & I)%in_map_iff | ([t|i j|] & <- & _)%in_map_iff]%in_app_or D; simpl.
      + eapply Forall_forall in I; [|exact H]. destruct t as [| | | |[]|]; intros [= <-]; unfold says; simpl in *;
          autorewrite with meaning; lra.
      + intros [= <-]. unfold says. simpl. rewrite total_times. nra.
      + destruct (get done i) as [[r p]|] eqn:I, (get done j) as [[s q]|] eqn:J; intros [= <-].
        generalize (D _ _ I) (D _ _ J). unfold says. destruct r, s; simpl; rewrite total_times; nra.
      + now apply combine_sound.
  Qed.
End Lines.
