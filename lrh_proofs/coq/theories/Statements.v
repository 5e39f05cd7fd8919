(** The ten results of "How Many Features Can a Language Model Store Under the Linear Representation
    Hypothesis?", and the definitions that they use. This is the one file that you have to read: Results.v
    proves each statement, and Coq checks that. It imports only the standard library. *)

Require Import Reals.
Open Scope R_scope.

(** * Numbers. Sizes and indices are reals that are natural. *)

Definition natural (x : R) : Prop := exists n : nat, x = INR n.
Definition index (i n : R) : Prop := natural i /\ i < n.
Definition floor (x : R) : R := IZR (Int_part x).
Definition indicator (P : Prop) : R := if ClassicalDedekindReals.sig_not_dec P then 1 else 0.

(** How many naturals lie below x. So [count (INR n) = n]. *)
Definition count (x : R) : nat := Z.to_nat (- Int_part (- x)).

Fixpoint sum_nat (n : nat) (f : nat -> R) : R := match n with O => 0 | S n => sum_nat n f + f n end.
Definition sum (n : R) (f : R -> R) : R := sum_nat (count n) (fun i => f (INR i)).
Definition power (x n : R) : R := x ^ count n.

(** * Vectors and matrices. [A j] is column j of A, and [A j r] is its coordinate r. *)

Notation Vector := (R -> R).
Notation Matrix := (R -> R -> R).

Definition dot (u v : Vector) (d : R) : R := sum d (fun r => u r * v r).
Definition norm (u : Vector) (d : R) : R := sqrt (dot u u d).
Definition cosine (u v : Vector) (d : R) : R := dot u v d / norm u d / norm v d.

Definition Sparse (z : Vector) (m k : R) : Prop := sum m (fun j => indicator (z j <> 0)) <= k.
Definition Input (z : Vector) (m k : R) : Prop := (forall j, index j m -> Rabs (z j) <= 1) /\ Sparse z m k.
Definition Binary (z : Vector) (m : R) : Prop := forall j, index j m -> z j = 0 \/ z j = 1.

(** Entry i of B^T A z. *)
Definition readout (A B : Matrix) (d m : R) (z : Vector) (i : R) : R :=
  dot (B i) (fun r => sum m (fun j => z j * A j r)) d.

(** Equation (11). The paper's d(m, k, epsilon) is the least d that is achievable. *)
Definition Recovers (A B : Matrix) (d m k epsilon : R) : Prop :=
  forall z, Input z m k -> forall i, index i m -> Rabs (readout A B d m z i - z i) < epsilon.
Definition Achievable (d m k epsilon : R) : Prop := exists A B, Recovers A B d m k epsilon.

(** Equation (32). *)
Definition Classifies (A B : Matrix) (t : Vector) (d m k : R) : Prop :=
  forall z, Binary z m -> Sparse z m k -> forall i, index i m -> (readout A B d m z i > t i <-> z i = 1).

(** Definition 2.1. *)
Definition Incoherent (C : Matrix) (d m mu : R) : Prop :=
  (forall i, index i m -> dot (C i) (C i) d = 1) /\
  (forall i, index i m -> forall j, index j m -> i <> j -> Rabs (dot (C i) (C j) d) < mu).

(** The n by n matrix M factors through d dimensions. *)
Definition RankAtMost (M : Matrix) (n d : R) : Prop :=
  exists U V : Matrix, forall i, index i n -> forall j, index j n -> M i j = dot (U i) (V j) d.

(** * The ten results, with explicit constants where the paper writes O and Omega. *)

(** Compressed sensing: a k-sparse z is the only vector of least l1 norm with the image Az. *)
Definition theorem_1_1 : Prop :=
  forall k m : R,
  natural m -> natural k -> k >= 1 -> 2 * k <= m ->
  exists (d : R) (A : Matrix),
    natural d /\ d <= 60 * k * ln (m / k) /\
    (forall z u : Vector, Sparse z m k ->
       (forall r, index r d -> sum m (fun j => u j * A j r) = sum m (fun j => z j * A j r)) ->
       sum m (fun j => Rabs (u j)) <= sum m (fun j => Rabs (z j)) ->
       forall j, index j m -> u j = z j).

(** The upper bound. *)
Definition theorem_1_2 : Prop :=
  forall d epsilon k m : R,
  natural m -> natural k -> m >= 2 -> k >= 1 -> epsilon > 0 -> natural d ->
  d > 2 * k ^ 2 * ln (m * (m - 1)) / epsilon ^ 2 ->
  exists A : Matrix, Recovers A A d m k epsilon.

(** The lower bound. The second half is the paper's form. *)
Definition theorem_1_3 : Prop :=
  forall d epsilon k m : R,
  natural k -> k >= 2 -> epsilon > 0 -> epsilon < 1 -> m >= 1 -> natural d -> natural m ->
  Achievable d m k epsilon ->
  d >=
    Rmin (m / 2)
      (k ^ 2 * (1 - epsilon) * ln m / (16 * epsilon ^ 2 * (2 * ln (1 / epsilon) + 1) * ln k)) /\
  (epsilon > k * sqrt (5 * k) / sqrt m ->
   d >=
     k ^ 2 * (1 - epsilon) * ln (m / k) /
       (16 * epsilon ^ 2 * (2 * ln (1 / epsilon) + 1) * ln k)).

(** Random signs are incoherent. The binary digits of s are the signs, so s runs through every sign
    matrix once, and the right side is a probability. *)
Definition lemma_2_2 : Prop :=
  forall d delta m mu : R,
  natural d -> natural m -> m >= 2 -> mu > 0 -> delta > 0 -> delta < 1 ->
  d >= 2 * ln (m * (m - 1) / delta) / mu ^ 2 ->
  1 - delta <=
    sum (power 2 (d * m))
        (fun s =>
           indicator
             (Incoherent (fun j r => power (- 1) (floor (s / power 2 (r + d * j))) / sqrt d) d m mu)) /
      power 2 (d * m).

(** Alon's bound on the rank of a matrix near the identity. *)
Definition lemma_3_1 : Prop :=
  forall (D : Matrix) (d mu n : R),
  natural n -> natural d -> n >= 1 -> RankAtMost D n d ->
  (forall i, index i n -> D i i = 1) ->
  (forall i, index i n -> forall j, index j n -> i <> j -> Rabs (D i j) < mu) ->
  1 / sqrt n < mu -> mu < 1 / 2 ->
  d >= ln n / (16 * mu ^ 2 * ln (1 / mu)).

Definition corollary_3_2 : Prop :=
  forall (C : Matrix) (d epsilon gamma n : R),
  natural n -> natural d -> n >= 1 -> RankAtMost C n d ->
  (forall i, index i n -> C i i >= gamma) ->
  (forall i, index i n -> forall j, index j n -> i <> j -> Rabs (C i j) < epsilon) ->
  gamma > 0 -> gamma <= 1 -> gamma / sqrt n < epsilon -> epsilon < gamma / 2 ->
  d >= gamma ^ 2 * ln n / (16 * epsilon ^ 2 * ln (gamma / epsilon)).

(** A feature and its probe can be nearly orthogonal, while different features are nearly parallel. *)
Definition proposition_4_1 : Prop :=
  forall d delta epsilon k m : R,
  natural d -> natural m -> m >= 2 -> natural k -> k >= 1 -> epsilon > 0 -> epsilon < 1 ->
  delta > 0 -> delta < 1 -> d >= 32 * k ^ 2 * ln m / (delta ^ 2 * epsilon ^ 2) ->
  exists A B : Matrix,
    Recovers A B d m k epsilon /\
    (forall i, index i m -> Rabs (cosine (A i) (B i) d) < delta + 2 * delta * epsilon / k) /\
    (forall i, index i m ->
       forall j, index j m -> i <> j ->
         cosine (A i) (A j) d > 1 - delta - 2 * delta * epsilon / k) /\
    (forall i, index i m ->
       forall j, index j m -> i <> j ->
         cosine (B i) (B j) d > 1 - delta - 2 * delta * epsilon / k).

(** Short vectors cannot do that. *)
Definition proposition_4_3 : Prop :=
  forall (A B : Matrix) (d epsilon gamma k m : R),
  natural d -> natural m -> natural k -> k >= 1 -> epsilon > 0 -> epsilon < 1 ->
  gamma >= 1 -> (forall i, index i m -> norm (A i) d <= gamma /\ norm (B i) d <= gamma) ->
  Recovers A B d m k epsilon ->
  (forall i, index i m -> cosine (A i) (B i) d >= (1 - epsilon) / gamma ^ 2) /\
  (forall i, index i m ->
     forall j, index j m -> i <> j ->
       cosine (A i) (A j) d <=
         sqrt (1 - (1 - epsilon) ^ 2 / gamma ^ 4) + epsilon * gamma ^ 2 / (1 - epsilon)) /\
  (forall i, index i m ->
     forall j, index j m -> i <> j ->
       cosine (B i) (B j) d <=
         sqrt (1 - (1 - epsilon) ^ 2 / gamma ^ 4) + epsilon * gamma ^ 2 / (1 - epsilon)).

(** The lower bound for thresholds. *)
Definition theorem_A_1 : Prop :=
  forall (A B : Matrix) (theta : Vector) (d k m : R),
  natural d -> natural m -> natural k -> k >= 2 -> k < sqrt m ->
  Classifies A B theta d m k ->
  d >= k ^ 2 * ln (m / k) / (36 * ln k).

(** The same for a bias b and a monotone activation sigma. *)
Definition corollary_A_2 : Prop :=
  forall (A W : Matrix) (b sigma : Vector) (d k m : R),
  natural d -> natural m -> natural k -> k >= 2 -> k < sqrt m ->
  (forall x y : R, x <= y -> sigma x <= sigma y) ->
  (forall z : Vector, Binary z m -> Sparse z m k ->
     forall i, index i m -> (sigma (b i + readout A W d m z i) > 0 <-> z i = 1)) ->
  d >= k ^ 2 * ln (m / k) / (36 * ln k).

(** * Theorems 1.2 and 1.3 again, with [nat] for sizes and indices. They use only [sum_nat] from above. *)

Definition recovers (A B : nat -> nat -> R) (d m k : nat) (epsilon : R) : Prop :=
  forall z : nat -> R,
    (forall j, (j < m)%nat -> Rabs (z j) <= 1) ->
    sum_nat m (fun j => if Req_EM_T (z j) 0 then 0 else 1) <= INR k ->
    forall i, (i < m)%nat ->
      Rabs (sum_nat d (fun r => B i r * sum_nat m (fun j => z j * A j r)) - z i) < epsilon.

Definition theorem_1_2_nat : Prop := forall (d m k : nat) (epsilon : R),
  (m >= 2)%nat -> (k >= 1)%nat -> epsilon > 0 ->
  INR d > 2 * INR k ^ 2 * ln (INR m * (INR m - 1)) / epsilon ^ 2 ->
  exists A, recovers A A d m k epsilon.

Definition theorem_1_3_nat : Prop := forall A B (d m k : nat) (epsilon : R),
  (m >= 1)%nat -> (k >= 2)%nat -> 0 < epsilon < 1 ->
  recovers A B d m k epsilon ->
  let bound x :=
    INR k ^ 2 * (1 - epsilon) * ln x / (16 * epsilon ^ 2 * (2 * ln (1 / epsilon) + 1) * ln (INR k)) in
  INR d >= Rmin (INR m / 2) (bound (INR m)) /\
  (epsilon > INR k * sqrt (5 * INR k) / sqrt (INR m) -> INR d >= bound (INR m / INR k)).
