(** Terms and formulas, what they mean, and an order on them.

    Terms carry no sorts here. Every term has a value, which is a function of a list of reals, and a truth
    value, so that no proof of soundness needs a term to be well formed. *)

From LRH Require Export Numbers.

Inductive name := Free (x : positive) | Bound (i : nat).

Inductive unary := Real | Neg | Inv | Sqrt | Floor | Exp | Ln | Abs | Raise (n : nat) | Ind | Natural | Not.
Inductive binary :=
  | App | Entry | Plus | Times | Max | Min | Pow | Binom
  | Equal | Le | Less | Ge | Greater | And | Or | Implies | Iff.
Inductive binder := Sum | All | Any | Lam | Every (sort : nat) | Exist (sort : nat).

(** A table is a chain of [Entry] that ends in 0. Only [Sum], [All] and [Any] use the range. *)
Inductive term :=
  | Top
  | Num (q : Q)
  | Var (x : name)
  | Un (o : unary) (a : term)
  | Bin (o : binary) (a b : term)
  | Bind (o : binder) (range body : term).

(** [a o b o c ...], or [unit] if there is nothing to combine. *)
Fixpoint chain (o : binary) (unit : term) (terms : list term) : term :=
  match terms with [] => unit | [t] => t | t :: rest => Bin o t (chain o unit rest) end.

(** * Meaning *)

Definition V := list R -> R.
Definition env := name -> V.
Definition push (v : V) (e : env) : env :=
  fun x => match x with Bound O => v | Bound (S i) => e (Bound i) | Free _ => e x end.
Definition set (c : positive) (v : V) (e : env) : env :=
  fun x => match x with Free y => if (y =? c)%positive then v else e x | Bound _ => e x end.

(** The functions of n reals, and how they sit among the values. *)
Fixpoint type (n : nat) : Type := match n with O => R | S n => R -> type n end.
Fixpoint inject (n : nat) : type n -> V :=
  match n with O => fun x _ => x | S n => fun f l => inject n (f (hd 0 l)) (tl l) end.

Fixpoint value (t : term) (e : env) (l : list R) {struct t} : R :=
  match t with
  | Top => 0
  | Num q => real q
  | Var x => e x l
  | Un o a =>
      let x := value a e [] in
      match o with
      | Real => x | Neg => - x | Inv => / x | Sqrt => sqrt x | Floor => floor x | Exp => exp x | Ln => ln x
      | Abs => Rabs x | Raise n => x ^ n | Ind => indicator (holds a e) | _ => 0
      end
  | Bin o a b =>
      let x := value a e [] in
      let y := value b e [] in
      match o with
      | App => value a e (y :: l)
      | Entry => if Req_EM_T (hd 0 l) 0 then value a e (tl l) else value b e (hd 0 l - 1 :: tl l)
      | Plus => x + y | Times => x * y
      | Max => Rmax x y | Min => Rmin x y | Pow => power x y | Binom => binom x y | _ => 0
      end
  | Bind Sum n b => sum (value n e []) (fun i => value b (push (fun _ => i) e) [])
  | Bind Lam _ b => value b (push (fun _ => hd 0 l) e) (tl l)
  | Bind _ _ _ => 0
  end
with holds (t : term) (e : env) {struct t} : Prop :=
  match t with
  | Top => True
  | Un Natural a => natural (value a e [])
  | Un Not a => ~ holds a e
  | Bin o a b =>
      let x := value a e [] in
      let y := value b e [] in
      match o with
      | Equal => x = y | Le => x <= y | Less => x < y | Ge => x >= y | Greater => x > y
      | And => holds a e /\ holds b e | Or => holds a e \/ holds b e
      | Implies => holds a e -> holds b e | Iff => holds a e <-> holds b e | _ => False
      end
  | Bind All n b => forall i, index i (value n e []) -> holds b (push (fun _ => i) e)
  | Bind Any n b => exists i, index i (value n e []) /\ holds b (push (fun _ => i) e)
  | Bind (Every s) _ b => forall x : type s, holds b (push (inject s x) e)
  | Bind (Exist s) _ b => exists x : type s, holds b (push (inject s x) e)
  | _ => False
  end.

Notation number t e := (value t e []).
Definition valid (t : term) : Prop := forall e, holds t e.

(** * A structural order, in place of the order by hash *)

Definition unary_rank (o : unary) : positive :=
  match o with
  | Real => 1 | Neg => 2 | Inv => 3 | Sqrt => 4 | Floor => 5 | Exp => 6 | Ln => 7 | Abs => 8 | Ind => 9
  | Natural => 10 | Not => 11 | Raise n => 11 + Pos.of_succ_nat n
  end.
Definition binary_rank (o : binary) : positive :=
  match o with
  | App => 1 | Times => 2 | Plus => 3 | And => 4 | Le => 5 | Entry => 6 | Max => 7 | Min => 8 | Pow => 9
  | Binom => 10 | Equal => 11 | Less => 12 | Ge => 13 | Greater => 14 | Or => 15 | Implies => 16 | Iff => 17
  end.
Definition binder_rank (o : binder) : positive :=
  match o with
  | Sum => 1 | All => 2 | Any => 3 | Lam => 4
  | Every s => 4 + (Pos.of_succ_nat s)~0 | Exist s => 4 + (Pos.of_succ_nat s)~1
  end.

Notation "a >> b" := (match a with Eq => b | Lt => Lt | Gt => Gt end) (at level 61, right associativity).

Definition compare_names (x y : name) : comparison :=
  match x, y with
  | Free x, Free y => (x ?= y)%positive | Bound i, Bound j => (i ?= j)%nat | Free _, _ => Lt | _, _ => Gt
  end.

Fixpoint compare (s t : term) : comparison :=
  match s, t with
  | Top, Top => Eq | Top, _ => Lt | _, Top => Gt
  | Num p, Num q => (Qnum p ?= Qnum q)%Z >> (Qden p ?= Qden q)%positive | Num _, _ => Lt | _, Num _ => Gt
  | Var x, Var y => compare_names x y | Var _, _ => Lt | _, Var _ => Gt
  | Un o a, Un p b => (unary_rank o ?= unary_rank p)%positive >> compare a b | Un _ _, _ => Lt | _, Un _ _ => Gt
  | Bin o a b, Bin p c d => (binary_rank o ?= binary_rank p)%positive >> compare a c >> compare b d
  | Bin _ _ _, _ => Lt | _, Bin _ _ _ => Gt
  | Bind o a b, Bind p c d => (binder_rank o ?= binder_rank p)%positive >> compare a c >> compare b d
  end.

Lemma both_Eq a b : a >> b = Eq <-> a = Eq /\ b = Eq.
Proof. destruct a; intuition congruence. Qed.

Lemma compare_names_eq x y : compare_names x y = Eq <-> x = y.
Proof. destruct x, y; simpl; rewrite ?Pos.compare_eq_iff, ?Nat.compare_eq_iff; intuition congruence. Qed.

Lemma compare_eq s : forall t, compare s t = Eq -> s = t.
Proof.
  induction s as [|[]|x|o|o|o]; intros [|[]|y|p|p|p]; try easy; simpl;
    rewrite ?both_Eq, ?Pos.compare_eq_iff, ?Z.compare_eq_iff, ?compare_names_eq; try (intuition congruence);
    intros [E ?]; f_equal; try (now intuition);
    destruct o, p; try easy; unfold unary_rank, binder_rank in E; try lia; f_equal; lia.
Qed.

Definition same (s t : term) : bool := match compare s t with Eq => true | _ => false end.

Lemma same_eq s t : same s t = true -> s = t.
Proof. unfold same. destruct compare eqn:E; auto using compare_eq; easy. Qed.

Fixpoint least (default : term) (terms : list term) : term :=
  match terms with
  | [] => default
  | [t] => t
  | t :: rest => let u := least default rest in match compare t u with Gt => u | _ => t end
  end.

Lemma least_ind (P : term -> Prop) default terms : P default -> (forall t, In t terms -> P t) -> P (least default terms).
Proof.
  induction terms as [|t rest IH]; simpl; trivial. intros. destruct rest; [auto|]. destruct compare; auto.
Qed.

(** Merge two sorted lists. [tie] says what becomes of two entries that are level. *)
Definition merge {T} (order : T -> T -> comparison) (tie : T -> T -> list T -> list T) :=
  fix left (p : list T) : list T -> list T :=
    match p with
    | [] => fun q => q
    | x :: p' =>
        fix right (q : list T) : list T :=
          match q with
          | [] => p
          | y :: q' =>
              match order x y with Lt => x :: left p' q | Gt => y :: right q' | Eq => tie x y (left p' q') end
          end
    end.

(** To prove something of [merge], for its two lists and its result. *)
Lemma merge_ind {T} order tie (P : list T -> list T -> list T -> Prop) :
  (forall q, P [] q q) -> (forall p, P p [] p) ->
  (forall x p q r, P p q r -> P (x :: p) q (x :: r)) ->
  (forall y p q r, P p q r -> P p (y :: q) (y :: r)) ->
  (forall x y p q r, order x y = Eq -> P p q r -> P (x :: p) (y :: q) (tie x y r)) ->
  forall p q, P p q (merge order tie p q).
Proof. induction p; [auto|]. induction q; simpl; [auto|]. destruct order eqn:E; auto. Qed.
