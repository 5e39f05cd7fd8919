(** The definitions that other theorems use, and the ten results do not. *)

Require Export Reals List.
From LRH Require Export Statements.
Export ListNotations.
Open Scope R_scope.

Definition ceil (x : R) : R := - floor (- x).

(** x (x - 1) ... (x - k + 1) / k! *)
Fixpoint choose (x : R) (k : nat) : R :=
  match k with O => 1 | S j => choose x j * (x - INR j) / INR k end.
Definition binom (n k : R) : R := choose n (count k).

(** Tables. Indices start at 0, and at any other real the value is 0. *)
Fixpoint table1 (entries : list R) (i : R) : R :=
  match entries with [] => 0 | x :: rest => if Req_EM_T i 0 then x else table1 rest (i - 1) end.
Fixpoint table2 (rows : list (list R)) (i j : R) : R :=
  match rows with [] => 0 | x :: rest => if Req_EM_T i 0 then table1 x j else table2 rest (i - 1) j end.
Fixpoint table3 (layers : list (list (list R))) (i j l : R) : R :=
  match layers with [] => 0 | x :: rest => if Req_EM_T i 0 then table2 x j l else table3 rest (i - 1) j l end.

(** The notions of Park, Choe and Veitch. [gamma y] is the unembedding vector of token y, one of n. *)
Definition softmax (gamma : Matrix) (context : Vector) (d n y : R) : R :=
  exp (dot context (gamma y) d) / sum n (fun t => exp (dot context (gamma t) d)).
Definition odds (gamma : Matrix) (context : Vector) (d n x y : R) : R :=
  softmax gamma context d n y / softmax gamma context d n x.
Definition Differ (gamma : Matrix) (d x y alpha : R) (u : Vector) : Prop :=
  forall r, index r d -> gamma y r - gamma x r = alpha * u r.
Definition image (M : Matrix) (v : Vector) (d r : R) : R := sum d (fun s => M s r * v s).
Definition form (M : Matrix) (u v : Vector) (d : R) : R := sum d (fun r => u r * image M v d r).
Definition Identity (M N : Matrix) (m d : R) : Prop :=
  forall r, index r d -> forall s, index s d -> image M (N s) m r = indicator (r = s).
Definition cov (f g : Vector) (n : R) : R :=
  dot f g n / n - sum n (fun y => f y) * sum n (fun y => g y) / n / n.

(** A textbook fact that we do not prove. Points of a unit ball that are delta apart are few, by comparing
    volumes. The points are the [A j] with j in T, and the length of x is the largest |<B i, x>|. *)
Definition packing_volume : Prop := forall (A B : Matrix) (T : Vector) d m n delta,
  natural d -> natural m -> natural n -> delta > 0 -> Binary T m ->
  (forall i, index i n -> forall j, index j m -> Rabs (dot (B i) (A j) d) <= 1) ->
  (forall j, index j m -> forall l, index l m -> T j = 1 -> T l = 1 -> j <> l ->
     exists i, index i n /\ Rabs (dot (B i) (A j) d - dot (B i) (A l) d) >= delta) ->
  sum m (fun j => T j) <= power (1 + 2 / delta) d.
