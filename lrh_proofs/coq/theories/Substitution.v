(** Renaming and substitution. Bound variables are de Bruijn indices. *)

From LRH Require Export Terms.

Definition next (x : name) : name := match x with Bound i => Bound (S i) | _ => x end.
Definition previous (x : name) : name := match x with Bound i => Bound (pred i) | _ => x end.

Definition under (r : name -> name) (x : name) : name :=
  match x with Bound O => x | _ => next (r (previous x)) end.

Fixpoint rename (r : name -> name) (t : term) : term :=
  match t with
  | Var x => Var (r x)
  | Un o a => Un o (rename r a)
  | Bin o a b => Bin o (rename r a) (rename r b)
  | Bind o n b => Bind o (rename r n) (rename (under r) b)
  | _ => t
  end.

Definition lift : term -> term := rename next.
Definition lower : term -> term := rename previous.

Definition inside (s : name -> term) (x : name) : term :=
  match x with Bound O => Var x | _ => lift (s (previous x)) end.

Fixpoint subst (s : name -> term) (t : term) : term :=
  match t with
  | Var x => s x
  | Un o a => Un o (subst s a)
  | Bin o a b => Bin o (subst s a) (subst s b)
  | Bind o n b => Bind o (subst s n) (subst (inside s) b)
  | _ => t
  end.

Fixpoint mentions (x : name) (t : term) : bool :=
  match t with
  | Var y => match compare_names x y with Eq => true | _ => false end
  | Un _ a => mentions x a
  | Bin _ a b => if mentions x a then true else mentions x b
  | Bind _ n b => if mentions x n then true else mentions (next x) b
  | _ => false
  end.

(** [s] in [e] and [t] in [f] have the same value and the same truth value. *)
Definition alike (s : term) (e : env) (t : term) (f : env) : Prop :=
  value s e = value t f /\ holds s e = holds t f.

Lemma alike_un o a e b f : alike a e b f -> alike (Un o a) e (Un o b) f.
Proof. intros [A B]. split; [extensionality l|]; simpl; now rewrite A, B. Qed.

Lemma alike_bin o a b e c d f : alike a e c f -> alike b e d f -> alike (Bin o a b) e (Bin o c d) f.
Proof. intros [A B] [C D]. split; [extensionality l|]; simpl; now rewrite ?A, ?B, ?C, ?D. Qed.

Lemma alike_bind o m a e n b f :
  alike m e n f -> (forall v, alike a (push v e) b (push v f)) -> alike (Bind o m a) e (Bind o n b) f.
Proof.
  intros [N _] H. pose proof (fun v => proj1 (H v)) as A. pose proof (fun v => proj2 (H v)) as B.
  split; [extensionality l|]; destruct o; simpl; rewrite ?N, ?A; trivial;
    try (apply (forall_extensionalityP); intro); try (f_equal; extensionality i); now rewrite ?A, ?B.
Qed.

Local Hint Resolve alike_un alike_bin : core.

Lemma alike_rename t : forall r e f,
  (forall x, mentions x t = true -> e (r x) = f x) -> alike (rename r t) e t f.
Proof.
  induction t; intros r e f H; simpl in *; try easy; auto.
  - split; trivial. apply H. now rewrite (proj2 (compare_names_eq x x)).
  - apply alike_bin; [apply IHt1 | apply IHt2]; intros x M; apply H; rewrite M; now destruct (mentions x t1).
  - apply alike_bind; [apply IHt1; intros x M; apply H; now rewrite M|].
    assert (N : forall v x, push v e (next x) = e x) by now intros v [].
    intro. apply IHt2. intros [x|[|i]] M; trivial; unfold under; rewrite N; apply H; simpl; rewrite M;
      now destruct (mentions _ t1).
Qed.

Lemma value_lift t v e : value (lift t) (push v e) = value t e.
Proof. apply alike_rename. now intros []. Qed.

Lemma value_lower t v e : mentions (Bound 0) t = false -> value (lower t) e = value t (push v e).
Proof. intro. apply alike_rename. intros [|[]]; trivial. congruence. Qed.

Lemma holds_fresh c t v e : mentions (Free c) t = false -> holds t (set c v e) = holds t e.
Proof.
  intro H. transitivity (holds (rename (fun x => x) t) e); [symmetry|]; apply alike_rename; trivial.
  intros [x|] M; simpl; trivial. destruct (Pos.eqb_spec x c); congruence.
Qed.

Lemma alike_subst t : forall s e f, (forall x, alike (s x) e (Var x) f) -> alike (subst s t) e t f.
Proof.
  induction t; intros s e f H; simpl; try easy; auto. apply alike_bind; auto.
  assert (L : forall v x, alike (lift (s x)) (push v e) (Var x) f).
  { intros v x. unfold alike. destruct (H x) as [<- <-]. apply alike_rename. now intros []. }
  intro. apply IHt2. intros [x|[|i]]; try apply L. easy.
Qed.

(** * Putting a term for a variable *)

Definition first (t : term) (x : name) : term := match x with Bound O => t | _ => Var (previous x) end.

(** [t] as a function of exactly [s] reals. It is [t] itself if [t] has that sort. *)
Fixpoint at_sort (s : nat) (t : term) : term :=
  match s with O => Un Real t | S s => Bind Lam Top (at_sort s (Bin App (lift t) (Var (Bound 0)))) end.

Fixpoint project (s : nat) : V -> type s :=
  match s with O => fun v => v [] | S s => fun v x => project s (fun l => v (x :: l)) end.

Lemma value_at_sort s : forall t e, value (at_sort s t) e = inject s (project s (value t e)).
Proof.
  induction s as [|s IH]; intros; extensionality l; simpl; trivial. rewrite IH. simpl. now rewrite value_lift.
Qed.

Lemma holds_at_sort s t e : holds (at_sort s t) e = False.
Proof. now destruct s. Qed.

Definition instantiate (s : nat) (body t : term) : term := subst (first (at_sort s t)) body.

Lemma alike_instantiate s body t e :
  alike (instantiate s body t) e body (push (inject s (project s (value t e))) e).
Proof. apply alike_subst. intros [|[]]; try easy. split; [apply value_at_sort | apply holds_at_sort]. Qed.

Lemma project_inject s : forall x, project s (inject s x) = x.
Proof. induction s as [|s IH]; intro f; trivial. simpl. extensionality x. apply IH. Qed.

(** Turn the free variable [c] into bound variable 0. *)
Definition abstract (c : positive) : term -> term :=
  rename (fun x => match x with Free y => if (y =? c)%positive then Bound 0 else x | _ => next x end).

(** * Putting terms for free variables *)

Fixpoint replacing (pairs : list (positive * term)) (x : name) : term :=
  match pairs, x with
  | (y, t) :: rest, Free z => if (z =? y)%positive then t else replacing rest x
  | _, _ => Var x
  end.

Fixpoint assigning (pairs : list (positive * term)) (e : env) : env :=
  match pairs with [] => e | (y, t) :: rest => set y (value t e) (assigning rest e) end.

Definition no_formula (pair : positive * term) : Prop := forall e, holds (snd pair) e = False.

Lemma holds_replacing pairs f e :
  Forall no_formula pairs -> holds (subst (replacing pairs) f) e = holds f (assigning pairs e).
Proof.
  intro H. apply alike_subst. induction H as [|[y t] rest N _ IH]; intro x; [now destruct x|].
  specialize (IH x). unfold alike in *. destruct x; simpl in *; [destruct Pos.eqb; auto | now destruct rest as [|[]]].
Qed.
