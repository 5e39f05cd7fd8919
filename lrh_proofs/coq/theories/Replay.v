(** Lists whose entries refer to earlier ones by position, from 0: terms, steps, and lines of arithmetic. *)

Require Export NArith List FMapPositive.
Import ListNotations.
Module Map := PositiveMap.

Notation "x <- a ;; b" := (match a with Some x => b | None => None end)
  (at level 62, a at next level, right associativity).
Definition provided {T} (b : bool) (x : unit -> T) : option T := if b then Some (x tt) else None.

Definition get {T} (done : Map.t T) (i : N) : option T := Map.find (N.succ_pos i) done.
Definition put {T} (i : N) (x : T) (done : Map.t T) : Map.t T := Map.add (N.succ_pos i) x done.
Definition last_position {S} (entries : list S) : N := N.pred (N.of_nat (length entries)).
Definition each {T} (P : T -> Prop) (done : Map.t T) : Prop := forall i r, get done i = Some r -> P r.

Section Replay.
  (** The result of an entry, from the earlier results and its own position. *)
  Context {S T : Type} (P : T -> Prop) (step : Map.t T -> N -> S -> option T).

  Fixpoint replay_from (i : N) (done : Map.t T) (todo : list S) : N + Map.t T :=
    match todo with
    | [] => inr done
    | s :: rest => match step done i s with Some r => replay_from (N.succ i) (put i r done) rest | None => inl i end
    end.

  (** The position of the first entry that fails, or all the results. *)
  Definition replay : list S -> N + Map.t T := replay_from 0 (Map.Leaf _).

  Lemma replay_sound todo all : replay todo = inr all ->
    (forall done i s r, In s todo -> each P done -> step done i s = Some r -> P r) -> each P all.
  Proof.
    assert (D : each P (Map.Leaf _)) by (intro; unfold get; now rewrite Map.gempty).
    unfold replay. revert D. generalize (Map.Leaf T) as done, 0%N as i.
    induction todo as [|s rest IH]; simpl; intros done i D R H; [now injection R as <-|].
    destruct step eqn:E; [apply H in E; auto | easy]. eapply IH in R; eauto.
    intros j u. unfold get, put. rewrite PositiveMapAdditionalFacts.gsspec.
    destruct Map.E.eq_dec; [congruence | apply D].
  Qed.
End Replay.
