(** The normal form of a finite sum.

    A sum is spread over the monomials of its body, and factors without the index move out. Every sum among
    the other factors joins one nest, and of the possible orders of its indices the least is taken. *)

From LRH Require Export Polynomials.

Definition has_index : term -> bool := mentions (Bound 0).
Definition is_sum (t : term) : bool := match t with Bind Sum _ _ => true | _ => false end.

(** The product of two nests, as one nest. *)
Fixpoint times_inside (s t : term) : term :=
  match t with Bind Sum n b => Bind Sum n (times_inside (lift s) b) | _ => Bin Times s t end.
Fixpoint times_nests (s t : term) : term :=
  match s with Bind Sum n b => Bind Sum n (times_nests b (lift t)) | _ => times_inside s t end.

Lemma number_times_inside t : forall s e, number (times_inside s t) e = number s e * number t e.
Proof.
  induction t as [| | | | |[] n _ b IH]; trivial. intros. simpl. rewrite sum_scale. apply sum_ext. intro.
  now rewrite IH, value_lift.
Qed.

Lemma number_times_nests s : forall t e, number (times_nests s t) e = number s e * number t e.
Proof.
  induction s as [| | | | |[] n _ b IH]; intros; try apply number_times_inside.
  simpl. rewrite Rmult_comm, sum_scale. apply sum_ext. intro. rewrite IH, value_lift. ring.
Qed.

Definition flip (x : name) : name := match x with Bound 0 => Bound 1 | Bound 1 => Bound 0 | _ => x end.

(** The range and body of the nest, for each index that can be made the outermost. *)
Fixpoint fronts (t : term) : list (term * term) :=
  match t with
  | Bind Sum m inner =>
      (m, inner) :: map (fun '(n, b) => (lower n, Bind Sum (lift m) (rename flip b)))
                      (filter (fun front => negb (has_index (fst front))) (fronts inner))
  | _ => []
  end.

Lemma number_fronts t : forall n b e, In (n, b) (fronts t) -> number (Bind Sum n b) e = number t e.
Proof.
  induction t as [| | | | |[] m _ inner IH]; try easy. intros n b e [[= <- <-]|H]; trivial.
  apply in_map_iff in H as ([n' b'] & [= <- <-] & [H N%negb_true_iff]%filter_In). simpl.
  erewrite sum_ext by (intro; now rewrite value_lift). rewrite sum_swap. apply sum_ext. intro i.
  rewrite <- (IH _ _ _ H). simpl. rewrite <- value_lower by trivial. apply sum_ext. intro j.
  apply equal_f, alike_rename. now intros [|[|[]]].
Qed.

Section Arrange.
  (** Exchanging indices disturbs the order of atoms, which [tidy] restores. *)
  Variable tidy : term -> term.
  Hypothesis number_tidy : forall t e, number (tidy t) e = number t e.

  Fixpoint depth (t : term) : nat := match t with Bind Sum _ b => S (depth b) | _ => O end.

  (** Only indices with the least range can come first, so most orders are never built. *)
  Fixpoint arrange (levels : nat) (t : term) : term :=
    match levels with
    | O => tidy t
    | S levels =>
        let options := map (fun '(n, b) => (tidy n, b)) (fronts t) in
        let n := least Top (map fst options) in
        least t (map (fun o => Bind Sum n (arrange levels (snd o))) (filter (fun o => same (fst o) n) options))
    end.

  Lemma number_arrange levels : forall t e, number (arrange levels t) e = number t e.
  Proof.
    induction levels as [|k IH]; intros; simpl; trivial. apply least_ind; trivial.
    intros u (o & <- & [([n b] & <- & H)%in_map_iff <-%same_eq]%filter_In)%in_map_iff.
    rewrite <- (number_fronts _ _ _ _ H). simpl. rewrite number_tidy. apply sum_ext. auto.
  Qed.

  Definition nest (n : term) (factors : monomial) : term :=
    if existsb is_sum factors
    then let t := Bind Sum n (fold_right times_nests (Num 1) factors) in arrange (depth t) t
    else Bind Sum n (chain Times (Num 1) factors).

  Lemma number_nest n m e : number (nest n m) e = sum (number n e) (fun i => product m (push (fun _ => i) e)).
  Proof.
    unfold nest. destruct existsb; rewrite ?number_arrange; apply sum_ext; intro; [|apply number_chain_Times].
    fold value. induction m as [|t m IH]; simpl; now rewrite ?number_times_nests, ?IH.
  Qed.

  Fixpoint sum_over (n : term) (p : polynomial) : polynomial :=
    match p with
    | [] => []
    | (m, c) :: rest =>
        let (within, without) := partition has_index m in
        plus [(join [nest n within] (map lower without), c)] (sum_over n rest)
    end.

  Lemma product_partition m v e :
    let (within, without) := partition has_index m in
    product m (push v e) = product (map lower without) e * product within (push v e).
  Proof.
    induction m as [|t m IH]; simpl; [ring|]. destruct partition, (has_index t) eqn:E; simpl;
      rewrite IH, ?(value_lower t v) by trivial; ring.
  Qed.

  Lemma total_sum_over n p e :
    total (sum_over n p) e = sum (number n e) (fun i => total p (push (fun _ => i) e)).
  Proof.
    induction p as [|[m c] p IH]; cbn [sum_over total]; [now rewrite sum_zero|].
    pose proof (product_partition m) as P. destruct partition. rewrite total_plus, IH, sum_plus. f_equal.
    rewrite <- sum_scale, (sum_ext _ _ _ (fun i => P _ e)), <- sum_scale, <- number_nest.
    cbn [total]. rewrite product_join. simpl. ring.
  Qed.
End Arrange.
