(** Naturals among the reals, finite sums, indicators, and rationals as reals. *)

Require Export QArith Lia Lra Bool FunctionalExtensionality Classical.
Require Import Qreals.
From LRH Require Export Vocabulary.
Open Scope R_scope.

Lemma natural_INR n : natural (INR n).
Proof. now exists n. Qed.

Lemma natural_IZR z : natural (IZR z) <-> (0 <= z)%Z.
Proof.
  split.
  - intros [n H]. apply le_IZR. rewrite H. apply pos_INR.
  - exists (Z.to_nat z). now rewrite INR_IZR_INZ, Z2Nat.id.
Qed.

Lemma Int_part_is z x : IZR z <= x < IZR z + 1 -> Int_part x = z.
Proof. intros. unfold Int_part. rewrite <- (up_tech x z); rewrite ?plus_IZR; lia || lra. Qed.

Lemma count_INR n : count (INR n) = n.
Proof. unfold count. rewrite (Int_part_is (- Z.of_nat n)); [lia|]. rewrite opp_IZR, <- INR_IZR_INZ. lra. Qed.

Lemma below_count i x : (i < count x)%nat <-> INR i < x.
Proof.
  unfold count. destruct (base_Int_part (- x)). rewrite INR_IZR_INZ. split; intro L.
  - assert (B : (Z.of_nat i + 1 + Int_part (- x) <= 0)%Z) by lia. apply IZR_le in B. rewrite !plus_IZR in B. lra.
  - enough (Z.of_nat i + Int_part (- x) < 0)%Z by lia. apply lt_IZR. rewrite plus_IZR. lra.
Qed.

Lemma index_count i x : index i x <-> exists j, i = INR j /\ (j < count x)%nat.
Proof.
  unfold index, natural. setoid_rewrite below_count. split; [intros [[j ->] H]|intros (j & -> & H)]; eauto.
Qed.

Lemma sum_nat_ext n f g : (forall i, f i = g i) -> sum_nat n f = sum_nat n g.
Proof. intro. f_equal. now extensionality i. Qed.

Lemma sum_ext n f g : (forall i, f i = g i) -> sum n f = sum n g.
Proof. intro. now apply sum_nat_ext. Qed.

Lemma sum_zero n : sum n (fun _ => 0) = 0.
Proof. unfold sum. induction (count n); simpl; lra. Qed.

Lemma sum_plus n f g : sum n (fun i => f i + g i) = sum n f + sum n g.
Proof. unfold sum. induction (count n); simpl; lra. Qed.

Lemma sum_scale n c f : c * sum n f = sum n (fun i => c * f i).
Proof. unfold sum. induction (count n) as [|k IH]; simpl; rewrite <- ?IH; ring. Qed.

Lemma sum_swap m n f : sum m (fun i => sum n (fun j => f i j)) = sum n (fun j => sum m (fun i => f i j)).
Proof.
  unfold sum at 1 4. induction (count m) as [|k IH]; simpl; [now rewrite sum_zero | now rewrite sum_plus, IH].
Qed.

Lemma indicator_true (P : Prop) : P -> indicator P = 1.
Proof. unfold indicator. destruct ClassicalDedekindReals.sig_not_dec; tauto. Qed.

Lemma indicator_false (P : Prop) : ~ P -> indicator P = 0.
Proof. unfold indicator. destruct ClassicalDedekindReals.sig_not_dec; tauto. Qed.

Lemma indicator_iff P Q : (P <-> Q) -> indicator P = indicator Q.
Proof. intro. destruct (classic P); [rewrite !indicator_true | rewrite !indicator_false]; tauto. Qed.

Lemma indicator_not P : indicator (~ P) = 1 - indicator P.
Proof. unfold indicator. do 2 destruct ClassicalDedekindReals.sig_not_dec; tauto || lra. Qed.

(** * Rationals. [real] gives the very terms that Coq reads for 3 and for 3 / 7. *)

Definition real (q : Q) : R := match q with n # 1 => IZR n | n # d => IZR n / IZR (Zpos d) end.

Lemma real_Q2R q : real q = Q2R q.
Proof. destruct q as [n []]; unfold Q2R; simpl; trivial. field. Qed.

Definition reduce (q : Q) : Q := match q with _ # 1 => q | _ => Qred q end.
Definition qplus (p q : Q) : Q := match p, q with a # 1, b # 1 => (a + b) # 1 | _, _ => reduce (p + q) end.
Definition qtimes (p q : Q) : Q := reduce (p * q).

Lemma real_reduce q : real (reduce q) = real q.
Proof. rewrite !real_Q2R. apply Qeq_eqR. destruct q as [n []]; try apply Qred_correct. reflexivity. Qed.

Lemma real_plus p q : real (qplus p q) = real p + real q.
Proof.
  destruct p as [a []], q as [b []]; unfold qplus; rewrite ?real_reduce; try apply plus_IZR;
    rewrite !real_Q2R; apply Q2R_plus.
Qed.

Lemma real_times p q : real (qtimes p q) = real p * real q.
Proof. unfold qtimes. rewrite real_reduce, !real_Q2R. apply Q2R_mult. Qed.

Lemma real_opp q : real (- q) = - real q.
Proof. rewrite !real_Q2R. apply Q2R_opp. Qed.

Lemma real_compare p q : CompareSpec (real p = real q) (real p < real q) (real q < real p) (p ?= q)%Q.
Proof. rewrite !real_Q2R. destruct (Qcompare_spec p q); constructor; auto using Qeq_eqR, Qlt_Rlt. Qed.

Definition sign (q : Q) : comparison := (Qnum q ?= 0)%Z.

Lemma real_sign q : CompareSpec (real q = 0) (real q < 0) (0 < real q) (sign q).
Proof. generalize (real_compare q 0). unfold Qcompare. simpl. now rewrite Z.mul_1_r. Qed.

Lemma real_inv q : real (/ q) = / real q.
Proof.
  rewrite !real_Q2R. destruct (Qeq_dec q 0) as [E|]; [|now apply Q2R_inv].
  rewrite (Qeq_eqR (/ q) 0), (Qeq_eqR q 0); rewrite ?E; try easy. rewrite <- real_Q2R. symmetry. apply Rinv_0.
Qed.

Definition qfloor (q : Q) : Z := (Qnum q / Zpos (Qden q))%Z.

Lemma real_floor q : Int_part (real q) = qfloor q.
Proof.
  apply Int_part_is. rewrite <- plus_IZR. change (IZR ?z) with (real (z # 1)). rewrite !real_Q2R.
  destruct q as [n d]. split; [apply Qle_Rle | apply Qlt_Rlt]; unfold Qle, Qlt, qfloor; simpl;
    pose proof (Z.div_mod n (Zpos d)); pose proof (Z.mod_pos_bound n (Zpos d)); lia.
Qed.

Definition qcount (q : Q) : nat := Z.to_nat (- qfloor (- q)).

Lemma real_count q : count (real q) = qcount q.
Proof. unfold count. now rewrite <- real_opp, real_floor. Qed.

Definition qnatural (q : Q) : bool :=
  match (q ?= qfloor q # 1)%Q with Eq => (0 <=? qfloor q)%Z | _ => false end.

Lemma real_natural q : qnatural q = true <-> natural (real q).
Proof.
  assert (F : natural (real q) -> real q = IZR (qfloor q)).
  { intros [n E]. now rewrite <- real_floor, E, Int_part_INR, <- INR_IZR_INZ. }
  unfold qnatural. destruct (real_compare q (qfloor q # 1)) as [E|L|L]; simpl (real (_ # 1)) in *.
  1: now rewrite E, natural_IZR, Z.leb_le.
  all: split; [easy | intros N%F; lra].
Qed.
