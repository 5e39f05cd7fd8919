(** The check of a whole certificate, and the theorem that what it accepts is true. *)

From LRH Require Export Spelling.

Inductive verdict := Accepted | BadTerm (position : N) | BadStep (position : N) | HypothesesLeft | OtherStatement.

Definition sort_at (terms : Map.t (tree * Z)) (i : N) : nat :=
  match get terms i with Some (_, s) => Z.to_nat s | None => O end.

Definition tree_at (rows : list row) (i : N) : tree :=
  match replay read_row rows with inr terms => tree_in terms i | inl _ => unknown end.

(** The normal form of each formula that a step names, computed once. *)
Definition normal_forms (term_at : N -> term) (steps : list step) : N -> term :=
  let note done rule :=
    match rule with
    | assume f | discharge _ f | logic f _ | specialise f _ | witness _ f _ =>
        match get done f with Some _ => done | None => put f (normal (term_at f)) done end
    | _ => done
    end in
  let forms := fold_left note steps (Map.Leaf _) in
  fun i => match get forms i with Some f => f | None => Top end.

Definition check (rows : list row) (steps : list step) (givens : list tree) (statement : tree) : verdict :=
  match replay read_row rows with
  | inl i => BadTerm i
  | inr terms =>
      let term_at i := meaning (tree_in terms i) in
      let same_at i j := spelled (tree_in terms i) (tree_in terms j) in
      let rule := apply_rule term_at (sort_at terms) (normal_forms term_at steps) same_at (map meaning givens) in
      match replay rule steps with
      | inl i => BadStep i
      | inr sequents =>
          match replay (yields terms givens sequents) steps, get sequents (last_position steps) with
          | inl i, _ => BadStep i
          | inr formulas, Some (Sequent [] f) =>
              match get formulas (last_position steps) with
              | Some t => if spelled t statement && same f (normal (meaning statement)) then Accepted else OtherStatement
              | None => OtherStatement
              end
          | _, Some _ => HypothesesLeft
          | _, None => BadStep 0
          end
      end
  end.

Theorem check_sound rows steps givens statement :
  check rows steps givens statement = Accepted -> Forall true_tree givens -> true_tree statement.
Proof.
  unfold check. destruct (replay read_row rows) as [|terms]; [easy|].
  destruct (replay (apply_rule _ _ _ _ _)) as [|sequents] eqn:R; [easy|]. destruct (replay (yields _ _ _)); [easy|].
  destruct (get sequents) as [[[] f]|] eqn:L; try easy. destruct (get t); [|easy].
  destruct (_ && _) eqn:E; [|easy]. apply andb_prop in E as [_ ->%same_eq]. intros _ G e.
  eapply replay_sound in R; [|intros ? ? ? ? _; apply rule_sound, Forall_map, G].
  apply holds_normal. now apply (R _ _ L).
Qed.

(** Proves [check ... = Accepted] by running it, or else fails with the verdict. *)
Ltac run :=
  match goal with |- ?outcome = ?wanted =>
    first [ abstract vm_cast_no_check (eq_refl wanted)
          | let found := eval vm_compute in outcome in fail 2 "refused:" found ]
  end.
