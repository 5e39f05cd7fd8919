(** Terms as a certificate spells them: with names, sorts, operators of many arguments, and definitions. *)

Require Export String.
From LRH Require Export Substitution Replay.
Export List Statements Terms Replay. (* These names take precedence over those of String. *)

Inductive operator :=
  | _num (q : Q)
  | _table1 (entries : list Q) | _table2 (rows : list (list Q)) | _table3 (layers : list (list (list Q)))
  | _var (name : string) (sort : nat) | _bound (i sort : nat)
  | _app | _add | _mul | _inv | _sqrt | _floor | _exp | _ln | _max | _pow | _binom | _ind
  | _eq | _le | _lt | _ge | _gt | _nat | _not | _refuted | _and | _or | _implies | _iff
  | _binder (kind : binder) (name : string) (sort : nat)
  | _defined (name : string)
  | _unknown.

Inductive tree := Node (o : operator) (arguments : list tree).
Definition unknown : tree := Node _unknown [].

Definition operator_eq (o p : operator) : {o = p} + {o <> p}.
Proof. repeat decide equality. Defined.

(** * Variables *)

Definition leaf (o : operator) : tree := Node o [].

(** Replace each leaf. [f] is also told how many binders are around it. *)
Fixpoint leaves (f : nat -> operator -> tree) (depth : nat) (t : tree) : tree :=
  match t with
  | Node o [] => f depth o
  | Node (_binder _ _ _ as o) [body] => Node o [leaves f (S depth) body]
  | Node (_binder _ _ _ as o) [n; body] => Node o [leaves f depth n; leaves f (S depth) body]
  | Node o arguments => Node o (map (leaves f depth) arguments)
  end.

Fixpoint some_leaf (f : nat -> operator -> bool) (depth : nat) (t : tree) : bool :=
  match t with
  | Node o [] => f depth o
  | Node (_binder _ _ _) [body] => some_leaf f (S depth) body
  | Node (_binder _ _ _) [n; body] => some_leaf f depth n || some_leaf f (S depth) body
  | Node _ arguments => existsb (some_leaf f depth) arguments
  end.

(** The binder [kind] over the named variable [x]. *)
Definition bind (kind : binder) (x : tree) (range : list tree) (body : tree) : tree :=
  match x with
  | Node (_var name sort as v) _ =>
      let capture depth o := leaf (if operator_eq o v then _bound depth sort else o) in
      Node (_binder kind name sort) (range ++ [leaves capture 0 body])
  | _ => unknown
  end.

(** A variable's name and sort, as one number. *)
Fixpoint key (name : string) (sort : nat) : positive :=
  match name with
  | String (Ascii.Ascii a b c d e f g _) rest =>
      fold_left (fun p (bit : bool) => if bit then p~1 else p~0)%positive [a; b; c; d; e; f; g] (key rest sort)
  | EmptyString => Pos.of_succ_nat sort
  end.

(** * Sorts: -1 for a formula, 0 for a real, and n for a function of n reals *)

Record definition := Define { title : string; parameters : list (string * nat); result : Z; expansion : term }.

Definition look_up (known : list definition) (name : string) : option definition :=
  find (fun d => String.eqb (title d) name) known.

Definition filled {T} (each : T -> bool) (l : list T) : bool := match l with [] => false | _ => forallb each l end.

Definition sort_from (known : list definition) (o : operator) (found : list Z) : option Z :=
  let takes sorts (sort : Z) := if list_eq_dec Z.eq_dec found sorts then Some sort else None in
  let many sort := takes (map (fun _ => sort) found) sort in
  let number (_ : Q) := true in
  match o, found with
  | _num _, [] => Some 0
  | _table1 t, [] => provided (filled number t) (fun _ => 1)
  | _table2 t, [] => provided (filled (filled number) t) (fun _ => 2)
  | _table3 t, [] => provided (filled (filled (filled number)) t) (fun _ => 3)
  | (_var _ sort | _bound _ sort), [] => Some (Z.of_nat sort)
  | _app, [Zpos _ as sort; 0] => Some (sort - 1)
  | (_add | _mul), _ => many 0
  | (_and | _or), _ => many (-1)
  | (_inv | _sqrt | _floor | _exp | _ln), [0] | (_max | _pow | _binom), [0; 0] | _ind, [-1] => Some 0
  | (_eq | _le | _lt | _ge | _gt), [0; 0] | _nat, [0] => Some (-1)
  | (_not | _refuted), [-1] | (_implies | _iff), [-1; -1] => Some (-1)
  | _binder Sum _ O, [0; 0] => Some 0
  | _binder (All | Any) _ O, [0; -1] | _binder (Every _ | Exist _) _ _, [-1] => Some (-1)
  | _binder Lam _ O, [sort] => provided (0 <=? sort) (fun _ => sort + 1)
  | _defined name, _ => d <- look_up known name ;; takes (map (fun p => Z.of_nat (snd p)) (parameters d)) (result d)
  | _, _ => None
  end%Z.

Fixpoint all_some {T} (l : list (option T)) : option (list T) :=
  match l with [] => Some [] | x :: rest => x <- x ;; rest <- all_some rest ;; Some (x :: rest) end.

Fixpoint sort_in (known : list definition) (t : tree) : option Z :=
  let (o, arguments) := t in found <- all_some (map (sort_in known) arguments) ;; sort_from known o found.

(** * From a tree to the term that it means *)

Definition table {T} (entry : T -> term) : list T -> term := fold_right (fun x => Bin Entry (entry x)) (Num 0).

Definition from_left (o : binary) (unit : term) (terms : list term) : term :=
  match terms with [] => unit | t :: rest => fold_left (Bin o) rest t end.

Definition build (known : list definition) (o : operator) (arguments : list term) : term :=
  match o, arguments with
  | _num q, _ => Num q
  | _table1 t, _ => table Num t | _table2 t, _ => table (table Num) t | _table3 t, _ => table (table (table Num)) t
  | _var name sort, _ => Var (Free (key name sort))
  | _bound i _, _ => Var (Bound i)
  (* These two are how Coq writes - a and a ^ 2. *)
  | _mul, [Num (-1 # 1); a] => Un Neg a
  | _pow, [a; Num (Zpos n # 1) as b] => if (n <=? 32)%positive then Un (Raise (Pos.to_nat n)) a else Bin Pow a b
  | _add, _ => from_left Plus (Num 0) arguments | _mul, _ => from_left Times (Num 1) arguments
  | _and, _ => chain And Top arguments | _or, _ => chain Or (Un Not Top) arguments
  | _inv, [a] => Un Inv a | _sqrt, [a] => Un Sqrt a | _floor, [a] => Un Floor a
  | _exp, [a] => Un Exp a | _ln, [a] => Un Ln a | _ind, [a] => Un Ind a
  | _nat, [a] => Un Natural a | (_not | _refuted), [a] => Un Not a
  | _app, [a; b] => Bin App a b | _max, [a; b] => Bin Max a b
  | _pow, [a; b] => Bin Pow a b | _binom, [a; b] => Bin Binom a b
  | _eq, [a; b] => Bin Equal a b | _le, [a; b] => Bin Le a b | _lt, [a; b] => Bin Less a b
  | _ge, [a; b] => Bin Ge a b | _gt, [a; b] => Bin Greater a b
  | _implies, [a; b] => Bin Implies a b | _iff, [a; b] => Bin Iff a b
  | _binder kind _ _, [body] => Bind kind Top body | _binder kind _ _, [n; body] => Bind kind n body
  | _defined name, _ =>
      match look_up known name with
      | Some d => subst (replacing (combine (map (uncurry key) (parameters d)) arguments)) (expansion d)
      | None => Num 0
      end
  | _, _ => Num 0
  end.

Fixpoint meaning_in (known : list definition) (t : tree) : term :=
  let (o, arguments) := t in build known o (map (meaning_in known) arguments).
