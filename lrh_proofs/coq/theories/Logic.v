(** Propositional logic on normal forms: split into cases until each has a formula beside its negation. *)

From LRH Require Export Normal Replay.

(** A formula's number, and whether it is asserted or denied. *)
Definition literal := (bool * positive)%type.
Definition deny (l : literal) : literal := (negb (fst l), snd l).

Section Cases.
  (** The conjuncts of those formulas that are conjunctions. *)
  Variable parts : Map.t (list literal).

  Definition known (case : Map.t bool) (l : literal) : bool :=
    match Map.find (snd l) case with Some b => eqb b (fst l) | None => false end.
  Definition pieces (l : literal) : list literal :=
    match l, Map.find (snd l) parts with (true, _), Some ls => ls | _, _ => [l] end.
  Definition excluded (case : Map.t bool) (l : literal) : bool := existsb (fun p => known case (deny p)) (l :: pieces l).

  (** A clause is a list of options. Drop the clauses that are met, and the options that are excluded. *)
  Definition simplify (case : Map.t bool) (clauses : list (list literal)) : list (list literal) :=
    map (filter (fun l => negb (excluded case l)))
      (filter (fun c => negb (existsb (fun l => forallb (known case) (pieces l)) c)) clauses).

  Definition units : list (list literal) -> list literal := flat_map (fun c => match c with [_] => c | _ => [] end).
  Definition shorter (c d : list literal) : list literal := if (length d <? length c)%nat then d else c.

  Fixpoint refute (fuel : nat) (new : list literal) (case : Map.t bool) (clauses : list (list literal)) : bool :=
    match fuel, new with
    | O, _ => false
    | S fuel, (b, x) :: new =>
        match Map.find x case, Map.find x parts with
        | Some c, _ => if eqb b c then refute fuel new case clauses else true
        | None, None => refute fuel new (Map.add x b case) clauses
        | None, Some ls =>
            if b then refute fuel (ls ++ new) (Map.add x b case) clauses
            else refute fuel new (Map.add x b case) (map deny ls :: clauses)
        end
    | S fuel, [] =>
        match simplify case clauses with
        | [] => false
        | (c :: rest) as clauses =>
            match fold_left shorter rest c with
            | [] => true
            | [_] => refute fuel (units clauses) case clauses
            | l :: _ => if refute fuel [l] case clauses then refute fuel [deny l] case clauses else false
            end
        end
    end.

  Variable true_of : positive -> Prop.
  Definition met (l : literal) : Prop := if fst l then true_of (snd l) else ~ true_of (snd l).
  Definition describes_case (case : Map.t bool) : Prop := forall x b, Map.find x case = Some b -> met (b, x).
  Hypothesis parts_right : forall x ls, Map.find x parts = Some ls -> true_of x <-> Forall met ls.

  Lemma met_deny l : met (deny l) <-> ~ met l.
  Proof. destruct l as [[]]; unfold met; simpl; tauto. Qed.

  Lemma not_excluded case l : describes_case case -> met l -> excluded case l = false.
  Proof.
    intros C L. apply not_true_is_false. intros (p & I & K)%existsb_exists. apply (met_deny p).
    - unfold known in K. destruct Map.find eqn:E; [|easy]. apply eqb_prop in K as ->. now apply C.
    - revert p I K. enough (F : Forall met (l :: pieces l)) by (rewrite Forall_forall in F; auto).
      constructor; trivial. unfold pieces. destruct l as [[] x]; auto. destruct Map.find eqn:E; auto.
      now apply (parts_right x).
  Qed.

  Lemma simplify_sound case clauses : describes_case case ->
    Forall (Exists met) clauses -> Forall (Exists met) (simplify case clauses).
  Proof.
    unfold simplify. rewrite Forall_map, !Forall_forall. intros C H c [(l & I & L)%H%Exists_exists _]%filter_In.
    apply Exists_exists. exists l. now rewrite filter_In, not_excluded.
  Qed.

  Lemma shortest_in rest : forall c, In (fold_left shorter rest c) (c :: rest).
  Proof.
    induction rest as [|d rest IH]; intro; simpl; [auto|]. destruct (IH (shorter c d)) as [<-|]; [|auto].
    unfold shorter. destruct Nat.ltb; auto.
  Qed.

  Lemma refute_sound fuel : forall new case clauses, refute fuel new case clauses = true ->
    Forall met new -> describes_case case -> Forall (Exists met) clauses -> False.
  Proof.
    induction fuel as [|fuel IH]; [easy|]. intros [|[b x] new] case clauses R N C K; simpl in R.
    - apply (simplify_sound _ _ C) in K. destruct simplify as [|c rest]; [easy|].
      pose proof (proj1 (Forall_forall _ _) K _ (shortest_in rest c)) as S.
      destruct fold_left as [|l []]; [easy | apply (IH _ _ _ R); trivial|].
      + change (Forall met (units (c :: rest))). apply Forall_flat_map. revert K. apply Forall_impl.
        intros [|? []] E; auto. inversion_clear E as [|? ? F]; [auto | easy].
      + destruct (refute fuel [l]) eqn:L; [|easy]. destruct (classic (met l)) as [|?%met_deny]; eauto.
    - apply Forall_cons_iff in N as [L N].
      assert (describes_case (Map.add x b case)).
      { intros y c. rewrite PositiveMapAdditionalFacts.gsspec.
        destruct Map.E.eq_dec; [intros [= <-]; now subst | apply C]. }
      destruct (Map.find x case) as [c|] eqn:E; [apply C in E; destruct b, c; simpl in R; eauto; contradiction|].
      destruct (Map.find x parts) as [ls|] eqn:P; [apply parts_right in P; destruct b|]; apply (IH _ _ _ R); trivial.
      + apply Forall_app. unfold met in L. simpl in L. tauto.
      + constructor; trivial. apply NNPP. intros F%Forall_Exists_neg. apply L, P. rewrite Forall_map in F.
        revert F. apply Forall_impl. intro. rewrite met_deny. apply NNPP.
  Qed.
End Cases.

(** * Numbering formulas. They go into a search tree, and the path to each is its number. *)

Fixpoint insert (f : term) (tree : Map.t term) : Map.t term :=
  match tree with
  | Map.Node l (Some g) r =>
      match compare f g with
      | Lt => Map.Node (insert f l) (Some g) r | Eq => tree | Gt => Map.Node l (Some g) (insert f r)
      end
  | _ => Map.Node (Map.Leaf _) (Some f) (Map.Leaf _)
  end.

Fixpoint insert_all (f : term) (tree : Map.t term) : Map.t term :=
  match f with
  | Un Not g => insert_all g tree | Bin And g h => insert_parts h (insert_all g (insert f tree)) | _ => insert f tree
  end
with insert_parts (f : term) (tree : Map.t term) : Map.t term :=
  match f with Un Not g => insert_all g tree | Bin And g h => insert_parts h (insert_all g tree) | _ => insert f tree end.

Fixpoint path (f : term) (tree : Map.t term) : option positive :=
  match tree with
  | Map.Node l (Some g) r =>
      match compare f g with Lt => option_map xO (path f l) | Eq => Some xH | Gt => option_map xI (path f r) end
  | _ => None
  end.

Fixpoint literals (tree : Map.t term) (fs : list term) : option (list literal) :=
  match fs with
  | [] => Some []
  | f :: rest =>
      let (b, g) := match f with Un Not g => (false, g) | _ => (true, f) end in
      match path g tree, literals tree rest with Some x, Some ls => Some ((b, x) :: ls) | _, _ => None end
  end.

Definition parts_of (tree : Map.t term) (f : option term) : option (list literal) :=
  match f with Some ((Top | Bin And _ _) as f) => literals tree (conjuncts f) | _ => None end.

Fixpoint all_parts (tree branch : Map.t term) : Map.t (list literal) :=
  match branch with
  | Map.Node l f r => Map.Node (all_parts tree l) (parts_of tree f) (all_parts tree r)
  | _ => Map.Leaf _
  end.

Definition contradictory (fs : list term) : bool :=
  let tree := fold_right insert_all (Map.Leaf _) fs in
  match literals tree fs with Some ls => refute (all_parts tree tree) fuel ls (Map.Leaf _) [] | None => false end.

Lemma find_path f tree : forall x, path f tree = Some x -> Map.find x tree = Some f.
Proof.
  induction tree as [|l IHl [g|] r IHr]; try easy. simpl. intro. destruct compare eqn:E.
  - apply compare_eq in E as ->. now intros [= <-].
  - destruct (path f l); intros [= <-]. now apply IHl.
  - destruct (path f r); intros [= <-]. now apply IHr.
Qed.

Definition true_in (tree : Map.t term) (e : env) (x : positive) : Prop :=
  match Map.find x tree with Some f => holds f e | None => False end.

Lemma literals_sound tree e fs : forall ls,
  literals tree fs = Some ls -> all_hold fs e <-> Forall (met (true_in tree e)) ls.
Proof.
  unfold all_hold. induction fs as [|f fs IH]; simpl; intro; [intros [= <-]; now rewrite !Forall_nil_iff|].
  destruct f as [| | |[]| |]; (destruct path eqn:E; [|easy]); destruct literals; intros [= <-];
    rewrite !Forall_cons_iff, IH by trivial; unfold met at 2, true_in at 2 3; simpl;
    now rewrite (find_path _ _ _ E).
Qed.

Lemma contradictory_sound fs e : contradictory fs = true -> ~ all_hold fs e.
Proof.
  unfold contradictory. generalize (fold_right insert_all (Map.Leaf _) fs). intro tree.
  destruct literals eqn:E; [|easy]. rewrite (literals_sound _ e _ _ E). intros R H.
  apply refute_sound with (true_of := true_in tree e) in R; trivial; [|now intros []].
  assert (F : forall x branch, Map.find x (all_parts tree branch) = parts_of tree (Map.find x branch)).
  { induction x; intros []; simpl; auto. }
  intros x ls. rewrite F. unfold true_in at 1. destruct (Map.find x tree) as [f|]; [|easy].
  rewrite <- holds_conjuncts. destruct f as [| | | |[]|]; try easy; apply literals_sound.
Qed.
