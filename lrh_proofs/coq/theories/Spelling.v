(** What the format demands beyond soundness: sorts, scopes, and that a formula is spelled as its rule gives it.

    These checks can only refuse, so nothing is proved of them. With them, Coq refuses a damaged certificate
    even where the damage has left a true statement with a sound proof. *)

From LRH Require Export Theory Rules.

(** * Comparing trees *)

Definition shift (n : nat) : tree -> tree :=
  leaves (fun depth o => leaf match o with _bound i s => _bound (if i <? depth then i else i + n) s | _ => o end) 0.

(** Remove a binder, and put [x] for its variable. *)
Definition put_in (x : tree) : tree -> tree :=
  leaves (fun depth o =>
    match o with
    | _bound i s => match (i ?= depth)%nat with Lt => leaf o | Eq => shift depth x | Gt => leaf (_bound (pred i) s) end
    | _ => leaf o
    end) 0.

(** A node, with a lambda-term applied at once. The argument is a real, so no new such application arises. *)
Definition make (o : operator) (arguments : list tree) : tree :=
  match o, arguments with _app, [Node (_binder Lam _ _) [body]; x] => put_in x body | _, _ => Node o arguments end.
Fixpoint beta (t : tree) : tree := let (o, arguments) := t in make o (map beta arguments).

Definition pairwise {S T} (f : S -> T -> bool) :=
  fix go l m := match l, m with [], [] => true | x :: l, y :: m => if f x y then go l m else false | _, _ => false end.

(** [unknown] stands for a normal form, whose order we do not share with the format. It matches any tree. *)
Fixpoint spelled (s t : tree) : bool :=
  match s, t with
  | Node _unknown _, _ => true
  | Node o l, Node p m => if operator_eq o p then pairwise spelled l m else false
  end.

Definition closed (t : tree) : bool :=
  negb (some_leaf (fun depth o => match o with _bound i _ => (depth <=? i)%nat | _ => false end) 0 t).

Definition occurs (v : tree) : tree -> bool := some_leaf (fun _ o => spelled v (leaf o)) 0.

Definition replace (pairs : list (tree * tree)) (t : tree) : tree :=
  let value _ o := match find (fun p => spelled (fst p) (leaf o)) pairs with Some (_, x) => x | None => leaf o end in
  beta (leaves value 0 t).

(** * The table of terms *)

Inductive row := Row (o : operator) (arguments : list N).

Definition read_row (done : Map.t (tree * Z)) (_ : N) '(Row o positions) : option (tree * Z) :=
  found <- all_some (map (get done) positions) ;;
  sort <- sort_from definitions o (map snd found) ;;
  let misused s depth p := match p with _bound i r => (i =? depth)%nat && negb (r =? s)%nat | _ => false end in
  let arguments := map fst found in
  provided match o with _binder _ _ s => negb (some_leaf (misused s) 0 (last arguments unknown)) | _ => true end
    (fun _ => (make o arguments, sort)).

Definition tree_in (terms : Map.t (tree * Z)) (i : N) : tree :=
  match get terms i with Some (t, _) => t | None => unknown end.

(** * The formula that each step yields *)

Section Steps.
  Variables (terms : Map.t (tree * Z)) (givens : list tree) (sequents : Map.t sequent).

  Definition term_of (i : N) : option (tree * Z) := t <- get terms i ;; provided (closed (fst t)) (fun _ => t).
  Definition of_sort (sort : Z) (i : N) : option tree := t <- term_of i ;; provided (snd t =? sort)%Z (fun _ => fst t).
  Definition formula_of : N -> option tree := of_sort (-1).
  Definition implies (f g : tree) : tree := Node _implies [f; g].

  (** The variable [v] is in none of the hypotheses that step [i] has. *)
  Definition arbitrary (i : N) (v : tree) : bool :=
    match get sequents i with
    | Some p => forallb (fun h => negb (occurs v (tree_in terms h))) (hypotheses p)
    | None => false
    end.

  Definition comparison_at (i : N) : option tree :=
    f <- formula_of i ;; match f with Node (_eq | _le | _lt) _ => Some f | _ => None end.
  Definition terms_in (l : line) : list N :=
    match l with square t => [t] | product_of _ _ => [] | combination weights _ => weights end.

  Definition yields (done : Map.t tree) (i : N) (rule : step) : option tree :=
    match rule with
    | assume f | logic f _ => formula_of f
    | discharge s f => f <- formula_of f ;; g <- get done s ;; Some (implies f g)
    | arithmetic literals lines =>
        fs <- all_some (map comparison_at literals) ;; _ <- hd_error fs ;;
        _ <- all_some (map (of_sort 0) (flat_map terms_in lines)) ;; Some (Node _not [Node _and fs])
    | specialise f t => f <- formula_of f ;; t <- term_of t ;; provided (0 <=? snd t)%Z (fun _ => implies f unknown)
    | witness s f c =>
        f <- formula_of f ;; g <- get done s ;; c <- option_map fst (term_of c) ;;
        provided (arbitrary i c && negb (occurs c f || occurs c g)) (fun _ => g)
    | substitute s vs ts =>
        vs <- all_some (map term_of vs) ;; ts <- all_some (map term_of ts) ;; f <- get done s ;;
        provided (pairwise (fun v t => (snd v =? snd t)%Z && arbitrary i (fst v)) vs ts)
          (fun _ => replace (rev (List.combine (map fst vs) (map fst ts))) f)
    | induction f n =>
        f <- formula_of f ;; n <- of_sort 0 n ;;
        let natural := Node _nat [n] in
        let following := replace [(n, Node _add [n; leaf (_num 1)])] f in
        let step := bind (Every 0) n [] (implies (Node _and [natural; f]) following) in
        Some (implies (Node _and [replace [(n, leaf (_num 0))] f; step; natural]) f)
    | choice f =>
        f <- formula_of f ;;
        match f with
        | Node (_binder All _ _ as each) [n; Node (_binder (Exist _) name s) [body]] =>
            let chosen depth o :=
              match o with
              | _bound k _ =>
                  if (k <? depth)%nat then leaf o
                  else if (k =? depth)%nat then Node _app [leaf (_bound (S depth) (S s)); leaf (_bound depth 0)]
                  else leaf (_bound depth 0)
              | _ => leaf o
              end in
            provided (s <? 4)%nat (fun _ =>
              implies f (Node (_binder (Exist (S s)) name (S s)) [Node each [n; leaves chosen 0 body]]))
        | _ => None
        end
    | indicates f =>
        f <- formula_of f ;;
        let has value := Node _eq [Node _ind [f]; leaf (_num value)] in
        Some (Node _and [implies f (has 1%Q); implies (Node _not [f]) (has 0%Q)])
    | compute f =>
        f <- formula_of f ;;
        provided (negb (some_leaf (fun _ o => match o with _var _ _ => true | _ => false end) 0 f)) (fun _ => f)
    | given k =>
        f <- nth_error givens (N.to_nat k) ;; sort <- sort_of f ;; provided ((sort =? -1)%Z && closed f) (fun _ => f)
    end.
End Steps.
