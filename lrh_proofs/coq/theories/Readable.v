(** From a true tree to the theorem that a person reads, and back for a hypothesis.

    The exporter rearranges a statement for reading: it gathers denominators, and takes hypotheses one by one.
    [equivalent] checks that rearrangement. The theorem is then the meaning of the new tree, by conversion. *)

From LRH Require Export Checker.

Fixpoint invert (t : term) : term :=
  match t with
  | Bin Times a b => Bin Times (invert a) (invert b)
  | Un Neg a => Un Neg (invert a)
  | Un (Raise n) a => Un (Raise n) (invert a)
  | _ => Un Inv t
  end.

(** Push each inverse into products and powers. In Coq / 0 = 0, so this needs no condition. *)
Fixpoint spread (t : term) : term :=
  match t with
  | Un Inv a => invert (spread a)
  | Un o a => Un o (spread a)
  | Bin o a b => Bin o (spread a) (spread b)
  | Bind o n b => Bind o (spread n) (spread b)
  | _ => t
  end.

Lemma alike_invert t e : alike (invert t) e (Un Inv t) e.
Proof.
  induction t as [| | |[] a [IH _]|[] a [IHa _] b [IHb _]|]; try easy; split; trivial; extensionality l; simpl;
    rewrite ?IH, ?IHa, ?IHb; simpl; now rewrite ?Rinv_opp, ?pow_inv, ?Rinv_mult.
Qed.

Lemma alike_spread t : forall e, alike (spread t) e t e.
Proof.
  induction t as [| | |o a IH| |]; intro; simpl; try easy; auto using alike_bin, alike_bind.
  destruct o; auto using alike_un. unfold alike. destruct (alike_invert (spread a) e) as [-> ->]. now apply alike_un.
Qed.

Definition equivalent (s t : term) : bool := same (normal (spread s)) (normal (spread t)).

Lemma equivalent_sound s t : equivalent s t = true -> valid s <-> valid t.
Proof.
  intros E%same_eq. enough (H : forall e, holds s e <-> holds t e) by (split; intros V e; apply H, V). intro.
  now rewrite <- (proj2 (alike_spread s e)), <- (proj2 (alike_spread t e)), <- holds_normal, E, holds_normal.
Qed.

(** [t] holds for all values of these variables. *)
Fixpoint for_all (variables : list (string * nat)) (t : term) (e : env) : Prop :=
  match variables with
  | [] => holds t e
  | (x, s) :: rest => forall v : type s, for_all rest t (set (key x s) (inject s v) e)
  end.

Definition reads (variables : list (string * nat)) (t : term) : Prop := for_all variables t (fun _ _ => 0).

Lemma read_theorem variables statement shown :
  equivalent (meaning statement) shown = true -> true_tree statement -> reads variables shown.
Proof.
  intros E%equivalent_sound H%E. unfold reads. generalize (fun (_ : name) (_ : list R) => 0).
  induction variables as [|[] rest IH]; simpl; auto.
Qed.

(** The values that [e] gives to these variables, each at its sort. *)
Definition restricted (variables : list (string * nat)) (e : env) : env -> env :=
  fold_left (fun f '(x, s) => set (key x s) (inject s (project s (e (Free (key x s))))) f) variables.

(** The second premise holds by conversion, if [shown] is well sorted and has no other free variables. *)
Lemma read_hypothesis variables statement shown :
  equivalent (meaning statement) shown = true ->
  (forall e, holds shown (restricted variables e (fun _ _ => 0)) -> holds shown e) ->
  reads variables shown -> true_tree statement.
Proof.
  intros E%equivalent_sound C H. apply E. intro e. apply C. clear E C. revert H. unfold reads.
  generalize (fun (_ : name) (_ : list R) => 0). induction variables as [|[] rest IH]; simpl; auto.
Qed.

(** Conversion must unfold the meaning of a term, and leave the real numbers alone. *)
Global Strategy expand
  [reads for_all restricted holds value push set inject project type real key hd tl table1 table2 table3].
Global Strategy 100 [natural index floor indicator sum power binom IZR pow sqrt exp ln Rabs Rmax Rmin Rle Rge Rgt].
