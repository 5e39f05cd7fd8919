(** The axioms of our format that the library does not have as they stand, and the three facts on exp. *)

From LRH Require Import Numbers.

Lemma square_root x : x >= 0 -> sqrt x >= 0 /\ sqrt x ^ 2 = x.
Proof. split; [apply Rle_ge, sqrt_pos | apply pow2_sqrt; lra]. Qed.

Lemma maximum x y : Rmax x y >= x /\ Rmax x y >= y /\ (Rmax x y = x \/ Rmax x y = y).
Proof. unfold Rmax. destruct Rle_dec; lra. Qed.

Lemma integer_part x :
  floor x <= x /\ x < floor x + 1 /\ (x >= 0 /\ natural (floor x) \/ x < 0 /\ natural (- floor x)).
Proof.
  unfold floor. destruct (base_Int_part x). rewrite <- opp_IZR, !natural_IZR. repeat split; try lra.
  destruct (Rlt_dec x 0); [right | left]; split; try lra.
  - enough (Int_part x < 0)%Z by lia. apply lt_IZR. lra.
  - enough (-1 < Int_part x)%Z by lia. apply lt_IZR. lra.
Qed.

Lemma natural_sign n : natural n -> n >= 0.
Proof. intros [k ->]. apply Rle_ge, pos_INR. Qed.

Lemma natural_closure m n : natural m -> natural n -> natural (m + n) /\ natural (m * n).
Proof. intros [a ->] [b ->]. rewrite <- plus_INR, <- mult_INR. auto using natural_INR. Qed.

Lemma natural_gap m n : natural m -> natural n -> m < n -> natural (n - m - 1).
Proof. intros [a ->] [b ->] L%INR_lt. exists (b - S a)%nat. rewrite minus_INR, S_INR by lia. ring. Qed.

Lemma sum_empty (f : Vector) : sum 0 (fun i => f i) = 0.
Proof. unfold sum. now rewrite (count_INR 0 : count 0 = _). Qed.

Lemma sum_step (f : Vector) n : natural n -> sum (n + 1) (fun i => f i) = sum n (fun i => f i) + f n.
Proof. intros [k ->]. unfold sum. now rewrite <- S_INR, !count_INR. Qed.

Lemma power_step x n : natural n -> power x (n + 1) = x * power x n.
Proof. intros [k ->]. unfold power. now rewrite <- S_INR, !count_INR. Qed.

Lemma choose_S x k : choose x (S k) = choose x k * (x - INR k) / (INR k + 1).
Proof. now rewrite <- S_INR. Qed.

Lemma choose_pascal x k : choose (x + 1) (S k) = choose x k + choose x (S k).
Proof.
  induction k as [|k IH]; [simpl; field|].
  rewrite choose_S, IH, !choose_S, S_INR. pose proof (pos_INR k). field. lra.
Qed.

Lemma pascal n k : natural n -> natural k ->
  binom n 0 = 1 /\ binom 0 (k + 1) = 0 /\ binom (n + 1) (k + 1) = binom n k + binom n (k + 1).
Proof.
  intros _ [j ->]. unfold binom. rewrite (count_INR 0 : count 0 = _), <- S_INR, !count_INR.
  repeat split; [|apply choose_pascal]. induction j as [|j IH]; [simpl | rewrite choose_S, IH]; lra.
Qed.

Lemma exp_sum x y : exp (x + y) = exp x * exp y.
Proof. apply exp_plus. Qed.

Lemma exp_tangent x : exp x >= 1 + x.
Proof. apply Rle_ge, exp_ineq1_le. Qed.

Lemma exp_log x : x > 0 -> exp (ln x) = x.
Proof. apply exp_ln. Qed.
