(** The exact value of a term without free variables. [None] means that it is irrational or unspecified. *)

From LRH Require Export Terms Replay.

Definition qle (p q : Q) : bool := match (p ?= q)%Q with Gt => false | _ => true end.
Definition qeq (p q : Q) : bool := match (p ?= q)%Q with Eq => true | _ => false end.
Fixpoint qpower (q : Q) (n : nat) : Q := match n with O => 1 | S n => q * qpower q n end.
Fixpoint qchoose (q : Q) (k : nat) : Q :=
  match k with
  | O => 1
  | S j => qtimes (qtimes (qchoose q j) (qplus q (- (Z.of_nat j # 1)))) (/ (Z.of_nat k # 1))
  end.

(** A count is a unary number, so a huge one would fill the memory. *)
Definition countable (q : Q) : bool := qle q 10000000.

Definition unary_value (o : unary) (x : Q) : option Q :=
  match o with
  | Real => Some x
  | Neg => Some (- x)
  | Inv => provided (negb (qeq x 0)) (fun _ => / x)
  | Sqrt => let r := Z.sqrt (Qnum x) # Pos.sqrt (Qden x) in provided (qle 0 r && qeq (qtimes r r) x) (fun _ => r)
  | Floor => Some (qfloor x # 1)
  | Abs => Some (if qle 0 x then x else - x)
  | Raise n => Some (qpower x n)
  | _ => None
  end%Q.

Definition binary_value (o : binary) (x y : Q) : option Q :=
  match o with
  | Plus => Some (qplus x y)
  | Times => Some (qtimes x y)
  | Max => Some (if qle x y then y else x)
  | Min => Some (if qle x y then x else y)
  | Pow => provided (qnatural y && countable y) (fun _ => qpower x (qcount y))
  | Binom => provided (qnatural x && qnatural y && countable y) (fun _ => qchoose x (qcount y))
  | _ => None
  end.

Definition relation_value (o : binary) (x y : Q) : option bool :=
  match o with
  | Equal => Some (qeq x y) | Le => Some (qle x y) | Ge => Some (qle y x)
  | Less => Some (negb (qle y x)) | Greater => Some (negb (qle x y)) | _ => None
  end.

(** f i + f (i + 1) + ..., with [n] terms. *)
Fixpoint add_up (f : Q -> option Q) (n : nat) (i : Z) : option Q :=
  match n with O => Some 0%Q | S n => x <- f (i # 1) ;; y <- add_up f n (Z.succ i) ;; Some (qplus x y) end.

(** Whether f is [wanted] at one of the [n] integers from i on. *)
Fixpoint search (wanted : bool) (f : Q -> option bool) (n : nat) (i : Z) : option bool :=
  match n with
  | O => Some false
  | S n => b <- f (i # 1) ;; if eqb b wanted then Some true else search wanted f n (Z.succ i)
  end.

(** [bound] has the values of the bound variables, and [l] those of the arguments. *)
Fixpoint calculate (t : term) (bound l : list (option Q)) {struct t} : option Q :=
  match t with
  | Num q => Some q
  | Var (Bound i) => nth i bound None
  | Un Ind f => b <- decide f bound ;; Some (if b then 1 else 0)%Q
  | Un o a => x <- calculate a bound [] ;; unary_value o x
  | Bin App f a => calculate f bound (calculate a bound [] :: l)
  | Bin Entry a rest =>
      i <- hd None l ;;
      match sign i with
      | Eq => calculate a bound (tl l)
      | _ => calculate rest bound (Some (qplus i (-1)) :: tl l)
      end
  | Bin o a b => x <- calculate a bound [] ;; y <- calculate b bound [] ;; binary_value o x y
  | Bind Lam _ b => calculate b (hd None l :: bound) (tl l)
  | Bind Sum n b =>
      x <- calculate n bound [] ;;
      if countable x then add_up (fun i => calculate b (Some i :: bound) []) (qcount x) 0 else None
  | _ => None
  end
with decide (f : term) (bound : list (option Q)) {struct f} : option bool :=
  match f with
  | Top => Some true
  | Un Not g => option_map negb (decide g bound)
  | Un Natural a => option_map qnatural (calculate a bound [])
  | Bin And g h => b <- decide g bound ;; if b then decide h bound else Some false
  | Bin Or g h => b <- decide g bound ;; if b then Some true else decide h bound
  | Bin Implies g h => b <- decide g bound ;; if b then decide h bound else Some true
  | Bin Iff g h => b <- decide g bound ;; option_map (eqb b) (decide h bound)
  | Bin o a b => x <- calculate a bound [] ;; y <- calculate b bound [] ;; relation_value o x y
  | Bind All n g =>
      x <- calculate n bound [] ;;
      if countable x then option_map negb (search false (fun i => decide g (Some i :: bound)) (qcount x) 0) else None
  | Bind Any n g =>
      x <- calculate n bound [] ;;
      if countable x then search true (fun i => decide g (Some i :: bound)) (qcount x) 0 else None
  | _ => None
  end.

(** * Any answer is the true one *)

Definition gives (o : option Q) (x : R) : Prop := match o with Some q => x = real q | None => True end.
Definition settles (o : option bool) (P : Prop) : Prop :=
  match o with Some true => P | Some false => ~ P | None => True end.

Lemma qle_spec p q : BoolSpec (real p <= real q) (real q < real p) (qle p q).
Proof. unfold qle. destruct (real_compare p q); constructor; lra. Qed.

Lemma qeq_spec p q : BoolSpec (real p = real q) (real p <> real q) (qeq p q).
Proof. unfold qeq. destruct (real_compare p q); constructor; lra. Qed.

Lemma real_power q n : real (qpower q n) = real q ^ n.
Proof. induction n as [|n IH]; cbn [qpower pow]; trivial. rewrite <- IH, <- real_times. symmetry. apply real_reduce. Qed.

Lemma real_of_nat n : real (Z.of_nat n # 1) = INR n.
Proof. symmetry. apply INR_IZR_INZ. Qed.

Lemma real_choose q k : real (qchoose q k) = choose (real q) k.
Proof.
  induction k as [|k IH]; cbn [qchoose choose]; trivial.
  now rewrite !real_times, real_plus, real_opp, real_inv, !real_of_nat, IH.
Qed.

Lemma unary_sound o a e x : number a e = real x -> forall l, gives (unary_value o x) (value (Un o a) e l).
Proof.
  intros E l. destruct o; cbn [unary_value value]; unfold provided; rewrite ?E; try destruct (negb _); cbn [gives];
    auto using real_opp, real_inv, real_power.
  - set (r := Z.sqrt _ # _). destruct (qle_spec 0 r), (qeq_spec (qtimes r r) x) as [<-|]; cbn [andb gives]; trivial.
    rewrite real_times. now apply sqrt_square.
  - unfold floor. now rewrite real_floor.
  - destruct (qle_spec 0 x); rewrite ?real_opp; [now apply Rabs_pos_eq | now apply Rabs_left].
Qed.

Lemma binary_sound o a b e x y :
  number a e = real x -> number b e = real y -> forall l, gives (binary_value o x y) (value (Bin o a b) e l).
Proof.
  intros A B l. destruct o; cbn [binary_value value]; unfold provided, power, binom, Rmax, Rmin;
    try destruct (negb _); try destruct (_ && _); cbn [gives];
    rewrite ?A, ?B, ?real_plus, ?real_times, ?real_opp, ?real_inv, ?real_power, ?real_choose, ?real_count; trivial;
    destruct (qle_spec x y), Rle_dec; lra.
Qed.

Lemma relation_sound o a b e x y :
  number a e = real x -> number b e = real y -> settles (relation_value o x y) (holds (Bin o a b) e).
Proof.
  intros A B. destruct o; simpl; trivial; rewrite A, B;
    [destruct (qeq_spec x y) | destruct (qle_spec x y) | destruct (qle_spec y x) ..| destruct (qle_spec x y)];
    simpl; lra.
Qed.

Lemma sum_nat_first n f : sum_nat (S n) f = f O + sum_nat n (fun j => f (S j)).
Proof. induction n; simpl in *; lra. Qed.

Lemma add_up_sound f g : (forall q, gives (f q) (g (real q))) ->
  forall n i, gives (add_up f n (Z.of_nat i)) (sum_nat n (fun j => g (INR (j + i)))).
Proof.
  intro H. induction n as [|n IH]; intro; [easy|]. rewrite sum_nat_first. cbn [add_up].
  specialize (H (Z.of_nat i # 1)). specialize (IH (S i)). rewrite Nat2Z.inj_succ in IH.
  destruct (f _), add_up; cbn [gives] in *; trivial. rewrite real_plus, <- H, <- IH, real_of_nat. f_equal.
  apply sum_nat_ext. intro. now rewrite Nat.add_succ_comm.
Qed.

Lemma search_sound (wanted : bool) f P x : (forall q, settles (f q) (P (real q))) ->
  settles (search wanted f (qcount x) 0) (exists i, index i (real x) /\ if wanted then P i else ~ P i).
Proof.
  intro H. set (W i := if wanted then P i else ~ P i).
  assert (S : forall n i, settles (search wanted f n (Z.of_nat i)) (exists j, (i <= j < i + n)%nat /\ W (INR j))).
  { induction n as [|n IH]; intro; simpl; [intros (? & ? & _); lia|].
    specialize (H (Z.of_nat i # 1)). specialize (IH (S i)). rewrite Nat2Z.inj_succ in IH. rewrite real_of_nat in H.
    destruct (f _) as [b|]; [|easy]. destruct (eqb b wanted) eqn:E.
    - exists i. split; [lia | now destruct b, wanted].
    - destruct search as [[]|]; simpl in *; trivial; [destruct IH as (j & ? & ?); exists j; split; [lia | easy]|].
      intros (j & ? & ?). destruct (Nat.eq_dec j i) as [->|]; [now destruct b, wanted|].
      apply IH. exists j. split; [lia | easy]. }
  specialize (S (qcount x) O). simpl in S. destruct search as [[]|]; simpl in *; trivial;
    setoid_rewrite index_count; rewrite real_count.
  - destruct S as (j & [] & ?). eauto.
  - intros (? & (j & -> & ?) & ?). apply S. exists j. split; [lia | easy].
Qed.

Definition describes (bound : list (option Q)) (e : env) : Prop :=
  forall i l, gives (nth i bound None) (e (Bound i) l).

Lemma describes_push o x bound e : gives o x -> describes bound e -> describes (o :: bound) (push (fun _ => x) e).
Proof. intros ? H [|i] l; [easy | apply H]. Qed.

Lemma evaluation_sound t : forall bound e, describes bound e ->
  (forall l xs, Forall2 gives l xs -> gives (calculate t bound l) (value t e xs)) /\
  settles (decide t bound) (holds t e).
Proof.
  induction t as [| |[]|o a IH|o a IHa b IHb|o n IHn b IHb]; intros bound e D; try easy.
  - split; [intros; apply D | easy].
  - destruct (IH _ _ D) as [A F]. specialize (A [] [] (Forall2_nil _)). split; [intros l xs _|].
    + destruct o; cbn [calculate]; try (destruct calculate; [now apply unary_sound | easy]).
      destruct decide as [[]|]; simpl; auto using indicator_true, indicator_false.
    + destruct o; simpl; trivial; [|destruct decide as [[]|]; simpl in *; tauto].
      destruct calculate as [q|]; simpl; trivial. rewrite A.
      pose proof (real_natural q). destruct qnatural; intuition congruence.
  - destruct (IHa _ _ D) as [A F], (IHb _ _ D) as [B G].
    pose proof (A [] [] (Forall2_nil _)) as A0. pose proof (B [] [] (Forall2_nil _)) as B0. split; [intros l xs L|].
    + destruct o; cbn [calculate];
        try (destruct (calculate a _ []), (calculate b _ []); [now apply binary_sound | easy ..]).
      * apply A. now constructor.
      * destruct L as [|[i|] x l xs E L]; try easy. simpl in E. cbn [hd tl value]. subst x.
        destruct (real_sign i), Req_EM_T; try lra; auto; apply B; constructor; trivial;
          cbn [gives]; rewrite real_plus; simpl; lra.
    + destruct o; cbn [decide];
        try (destruct (calculate a _ []), (calculate b _ []); [now apply relation_sound | easy ..]);
        destruct (decide a _) as [[]|], (decide b _) as [[]|]; simpl in *; tauto.
  - pose proof (proj1 (IHn _ _ D) [] [] (Forall2_nil _)) as N.
    pose proof (fun q => IHb _ _ (describes_push (Some q) _ _ _ eq_refl D)) as B. split; [intros l xs L|].
    + destruct o; simpl; trivial.
      * destruct (calculate n _ _); [destruct countable|]; trivial; try easy. unfold sum. rewrite N, real_count.
        erewrite sum_nat_ext; [apply (add_up_sound _ (fun i => number b (push (fun _ => i) e))) with (i := O)|].
        -- intro. now apply B.
        -- intro. simpl. now rewrite Nat.add_0_r.
      * apply IHb; [apply describes_push|]; destruct L; simpl; auto.
    + destruct o; simpl; trivial; (destruct (calculate n _ _) as [x|]; [destruct countable|]; try easy); rewrite N.
      * pose proof (search_sound false _ (fun i => holds b (push (fun _ => i) e)) x (fun q => proj2 (B q))) as S.
        destruct search as [[]|]; simpl in *; [destruct S as (? & ? & ?); auto | intros; apply NNPP; eauto | easy].
      * apply (search_sound true _ (fun i => holds b (push (fun _ => i) e))), B.
Qed.

Lemma decide_valid f : decide f [] = Some true -> valid f.
Proof. intros E e. destruct (evaluation_sound f [] e) as [_ H]; [now intros [] | now rewrite E in H]. Qed.
