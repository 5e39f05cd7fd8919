(** Theorems 1.2 and 1.3 with [nat] for the sizes follow from their statements over the reals. *)

From LRH Require Import Numbers.

Lemma restrict_extend {T} (f : nat -> T) : exists g : R -> T, f = fun i => g (INR i).
Proof. exists (fun x => f (count x)). extensionality i. now rewrite count_INR. Qed.

Definition restrict (A : Matrix) (j r : nat) : R := A (INR j) (INR r).

Lemma restrict_onto A : exists A', A = restrict A'.
Proof.
  exists (fun j r => A (count j) (count r)). extensionality j. extensionality r.
  unfold restrict. now rewrite !count_INR.
Qed.

Lemma all_indices m (P : R -> Prop) : (forall i, index i (INR m) -> P i) <-> forall i, (i < m)%nat -> P (INR i).
Proof. setoid_rewrite index_count. rewrite count_INR. split; [eauto | intros H i (j & -> & L); auto]. Qed.

Lemma sparse_iff z m k :
  Sparse z (INR m) k <-> sum_nat m (fun j => if Req_EM_T (z (INR j)) 0 then 0 else 1) <= k.
Proof.
  unfold Sparse, sum. rewrite count_INR. erewrite sum_nat_ext; [reflexivity|].
  intro. simpl. destruct Req_EM_T; [apply indicator_false | apply indicator_true]; tauto.
Qed.

Lemma recovers_iff A B d m k epsilon :
  Recovers A B (INR d) (INR m) (INR k) epsilon <-> recovers (restrict A) (restrict B) d m k epsilon.
Proof.
  unfold Recovers, Input, readout, dot, sum. rewrite !count_INR. split; intros H z.
  - destruct (restrict_extend z) as [y ->]. specialize (H y). rewrite !all_indices, sparse_iff in H.
    intros B1 B2. exact (H (conj B1 B2)).
  - rewrite !all_indices, sparse_iff. intros []. now apply (H (fun i => z (INR i))).
Qed.

Lemma theorem_1_2_for_nat : theorem_1_2 -> theorem_1_2_nat.
Proof.
  intros H d m k epsilon M%le_INR K%le_INR E D. simpl in M, K.
  destruct (H (INR d) epsilon (INR k) (INR m)) as [A HA]; auto using natural_INR; try lra.
  exists (restrict A). now apply recovers_iff.
Qed.

Lemma theorem_1_3_for_nat : theorem_1_3 -> theorem_1_3_nat.
Proof.
  intros H A B d m k epsilon M%le_INR K%le_INR E D. simpl in M, K.
  destruct (restrict_onto A) as [A' ->], (restrict_onto B) as [B' ->].
  apply H; auto using natural_INR; try lra. exists A', B'. now apply recovers_iff.
Qed.
