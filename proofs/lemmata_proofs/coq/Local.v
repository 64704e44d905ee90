(* The constraints of one tile. Any solution, seen from any tile that it also leaves, solves them. *)
From Lemmata Require Export Estimates.

Section Positions.
  Context {A} {S : Same A}.
  Fixpoint position (x : A) l :=
    match l with [] => O | y :: l => if same y x then O else Datatypes.S (position x l) end.

  Lemma nth_position {B} (f : A -> B) none x l : In x l -> nth (position x l) (map f l) none = f x.
  Proof.
    induction l as [|y l IH]; [easy|]. cbn [position]. change (same y x) with (holds (y = x)).
    destruct (holdsP (y = x)) as [->|]; [easy | intros [|]; [easy | now apply IH]].
  Qed.
End Positions.

Lemma sum_count {A} (P : A -> Prop) {D : forall x, Dec (P x)} (f : A -> Z) l :
  (forall x, In x l -> f x = Z.b2z (holds (P x))) -> sum f l = count P l.
Proof.
  induction l as [|x l IH]; intro H; [easy|].
  rewrite count_cons, <- IH, <- H; auto using in_eq, in_cons.
Qed.

Fixpoint same_term a b := match a, b with
  | Const x, Const y => x =? y
  | Has v m, Has u n => if Pos.eqb v u then N.eqb m n else false
  | Add a c, Add b d => if same_term a b then same_term c d else false
  | Neg a, Neg b | Test a, Test b => same_term a b
  | _, _ => false
  end.

#[global] Instance term_same : Same term.
Proof.
  refine {| same := same_term |}. intro a.
  abstract (induction a; intros []; cbn [same_term]; try easy;
    rewrite <- ?andb_lazy_alt, ?andb_true_iff, ?Z.eqb_eq, ?Pos.eqb_eq, ?N.eqb_eq, ?IHa, ?IHa1, ?IHa2;
    (split; [intuition congruence | now intros [=]])).
Defined.

(* An arc that is used in the state q has the value q + 1. *)
Definition labels (l : list nat) := union (fun q => only (S q)) l.

Lemma has_labels l k : has (labels l) k <-> exists q, k = S q /\ In q l.
Proof. unfold labels. rewrite has_union. setoid_rewrite has_only. firstorder. Qed.

(** Terms in an order that does not depend on how a tile is turned *)

Fixpoint compare_terms a b : comparison :=
  let rank e := match e with Const _ => 0 | Has _ _ => 1 | Add _ _ => 2 | Neg _ => 3 | Test _ => 4 end in
  match a, b with
  | Const x, Const y => x ?= y
  | Has v m, Has u n => match Pos.compare v u with Eq => N.compare m n | other => other end
  | Add a c, Add b d => match compare_terms a b with Eq => compare_terms c d | other => other end
  | Neg a, Neg b | Test a, Test b => compare_terms a b
  | _, _ => rank a ?= rank b
  end.

Fixpoint insert e l := match l with
  | f :: rest => match compare_terms e f with Gt => f :: insert e rest | _ => e :: l end
  | [] => [e] end.
Definition sorted := fold_right insert [].

Lemma sorted_same l : Permutation (sorted l) l.
Proof.
  induction l as [|e l IH]; [easy|]. rewrite <- IH at 2. cbn [sorted fold_right]. fold (sorted l).
  clear IH.
  induction (sorted l) as [|f m IH]; [easy|]. cbn [insert].
  destruct compare_terms; rewrite ?IH; auto using perm_swap.
Qed.

Definition sum_of (l : list term) := fold_left add (sorted l) (Const 0).
Fixpoint addends e (l : list term) := match e with
  | Add a b => addends a (addends b l)
  | Neg a => neg (sum_of (addends a [])) :: l
  | Test a => Test (sum_of (addends a [])) :: l
  | _ => e :: l end.
Definition normal e := sum_of (addends e []).

Lemma eval_normal value e : eval value (normal e) = eval value e.
Proof.
  assert (Sum : forall l, eval value (sum_of l) = sum (eval value) l).
  { intro l. rewrite <- (sum_permutation _ _ _ (sorted_same l)). unfold sum_of.
    change (sum ?f ?m) with (eval value (Const 0) + sum f m). generalize (Const 0).
    induction (sorted l) as [|f m IH]; intro a; cbn [fold_left]; rewrite ?IH, ?eval_add; unfold sum;
      simpl; lia. }
  enough (K : forall l, sum (eval value) (addends e l) = eval value e + sum (eval value) l)
    by (unfold normal; rewrite Sum, K; apply Z.add_0_r).
  induction e; intro l; cbn [addends]; try change (sum ?f (?x :: l)) with (f x + sum f l); cbn [eval];
    rewrite ?eval_neg, ?Sum, ?IHe, ?IHe1, ?IHe2, ?Z.add_0_r; lia.
Qed.

Section Constraints.
  Variables (D : description) (h w : Z).
  Notation inside := (on_grid h w).

  Definition any_label := labels (seq 0 (states D)).

  (* The states in which a wall may be crossed, between any of these tiles. *)
  Definition after_wall (tiles : list tile) : N :=
    let alphabet := unique (flat_map (fun t => let spot := spots D h w t in
                                               unique (map (fun x => read (spot x)) (order t))) tiles) in
    union (fun s => union (fun a => union (fun b => union labels (step D s a b true)) sides) sides)
      alphabet.

  Variables (over_wall : N) (t : tile).

  (* A variable stands for a key: an arc, or (x, x) for the piece at x. A piece is the side of the
     cell before and that of the cell after, both (0, 0) if the loop misses the cell. *)
  Definition keys : list edge := flat_map (fun x => (x, x) :: flat_map (fun s =>
    (x, plus x s) :: if holds (inside (plus x s)) then [] else [(plus x s, x)]) (frame w t)) (order t).
  Definition variable := let all := keys in fun k => Pos.of_succ_nat (position k all).
  Definition pieces : list edge :=
    (origin, origin) :: select (fun p => fst p <> snd p) (list_prod (frame w t) (frame w t)).
  Definition sides_of (p : edge) := select (fun s => s = fst p \/ s = snd p) sides.

  Definition junction_at (var : edge -> positive) (here : spot) x :=
    let into := memo (origin :: frame w t) (fun s => var (plus x s, x)) in
    let onto := memo (origin :: frame w t) (fun s => var (x, plus x s)) in
    let rows a b :=
      let walls := if walled here b then [true] else if holds (inside (plus x b)) then [false] else
        [false; true] in
      let tables := map (step D (read here) (opposite a) b) walls in
      map (fun q => union (fun table => labels (nth q table [])) tables) (seq 0 (states D)) in
    let all := pieces in
    {| piece := var (x, x); ins := map into (frame w t); outs := map onto (frame w t);
       passages := map (fun p => {| code := position p all; enter := into (fst p); leave := onto (snd p);
         table := if holds (fst p = origin) then [1%N] else 0%N :: rows (fst p) (snd p) |}) all |}.

  Definition sight_of (var : edge -> positive) (spot : cell -> spot) : cell -> sight :=
    let all := map sides_of pieces in
    let known := memo_grid h w (fun x => let v := var (x, x) in
      Seen (written (spot x)) (fun f => let l := map f all in
              if every (fun v => v) l then Const 1 else if every negb l then Const 0 else Has v
                (mask_of l))
           (walled (spot x)) (own_region (spot x))) in
    fun x => if within h w x then known x else Unknown.

  Definition reach := Z.to_nat (h + w).
  Definition demand (e : estimate) := at_least (add (at_least (most e) (Const 1)) (open e)) (Const 1).
  Definition ports_in := unique (select (fun k => ~ inside (fst k)) keys).
  Definition ports_out := unique (select (fun k => ~ inside (snd k)) keys).

  Definition constraints : problem :=
    let var := variable in let spot := spots D h w t in let see := sight_of var spot in
    let using_ m := add_up (fun k => Has (var k) m) in
    let surplus := add (using_ any_label ports_in) (neg (using_ any_label ports_out)) in
    {| junctions := map (fun x => junction_at var (spot x) x) (order t);
       terms := surplus :: neg surplus ::
         match once D with [] => [] | l =>
           [add (Const 1) (neg (using_ (labels l) (unique (select (fun k => fst k <> snd k) keys))))] end ++
         sorted (unique (map normal (unique (select (fun e => e <> Const 0)
           (flat_map (fun x => map (fun q => add (demand (estimated see reach q x)) (Const (-1)))
               (conditions D (written (spot x)) (snd (read (spot x))))) (order t)))))) |}.

  Definition initial : narrowing :=
    let var := variable in let any_piece := mask_of (map (fun _ => true) pieces) in
      let any := any_label in
    map (fun k => (var k, if holds (fst k = snd k) then any_piece
                          else N.lor 1 (if holds (~ inside (fst k) /\ linked (walls t) (snd k) (fst k))
                                        then N.land any over_wall else any))) keys.

  Hypothesis Drawn : well_drawn h w t.

  Lemma keys_In x y : In (x, y) keys <-> x = y /\ inside x \/ In y (beside x) /\ (inside x \/ inside y).
  Proof.
    unfold keys. rewrite in_flat_map. setoid_rewrite (order_In h w t _ Drawn). cbn [In].
    setoid_rewrite in_flat_map. setoid_rewrite (frame_In h w t _ Drawn). split.
    - intros (z & Z & [[= <- <-]|(s & S%(in_map (plus z)) & [[= <- <-]|I])]); auto.
      destruct holds; [easy|]. destruct I as [[= <- <-]|[]]. auto using beside_sym.
    - intros [(<- & X)|(B & Touch)]; [eauto|]. destruct (decide (inside x)) as [X|X].
      + apply in_map_iff in B as (s & <- & S). exists x. split; auto. right. exists s.
        split; [|left]; auto.
      + apply beside_sym, in_map_iff in B as (s & <- & S). exists y. split; [tauto|]. right. exists s.
        destruct (holdsP (inside (plus y s))); simpl; tauto.
  Qed.

  Lemma variable_injective j k : In j keys -> In k keys -> variable j = variable k -> j = k.
  Proof.
    intros J K E%SuccNat2Pos.inj.
    now rewrite <- (nth_position (fun x => x) j j keys J), E, nth_position.
  Qed.
End Constraints.

Definition domains_of (l : narrowing) : domains :=
  fold_right (fun p d => put d (fst p) (snd p)) (PositiveMap.empty _) l.
