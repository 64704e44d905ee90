(* Terms that bound a quantity from below and from above, from what can be seen of the board. *)
From Lemmata Require Export Laying.

(* A cell that is in sight: its square, a term for any test of the sides that the loop crosses,
   the walls that its own tile gives it, and its region if that is known. *)
Inductive sight :=
| Unknown
| Beyond
| Seen (s : square) (shows : (list cell -> bool) -> term) (has_wall : cell -> bool)
  (R : option (list cell)).

Definition add a b := match a, b with
  | Const x, Const y => Const (x + y) | Const 0, e | e, Const 0 => e | _, _ => Add a b end.
Definition neg a := match a with Const x => Const (- x) | _ => Neg a end.
Definition at_least a b := match add a (neg b) with Const x => Const (Z.b2z (0 <=? x)) | e => Test e end.
Definition add_up {A} (f : A -> term) := fold_right (fun x => add (f x)) (Const 0).

Lemma eval_add value a b : eval value (add a b) = eval value a + eval value b.
Proof. destruct a as [[]| | | |], b as [[]| | | |]; cbn [add eval]; lia. Qed.

Lemma eval_neg value a : eval value (neg a) = - eval value a.
Proof. now destruct a. Qed.

Lemma eval_at_least value a b : eval value (at_least a b) = Z.b2z (eval value b <=? eval value a).
Proof.
  transitivity (Z.b2z (0 <=? eval value (add a (neg b)))); [unfold at_least; now destruct add|].
  rewrite eval_add, eval_neg. f_equal. apply eq_true_iff_eq. rewrite !Z.leb_le. lia.
Qed.

Lemma eval_add_up {A} value (f : A -> term) l :
  eval value (add_up f l) = sum (fun x => eval value (f x)) l.
Proof. unfold add_up, sum. induction l as [|x l IH]; cbn [fold_right]; now rewrite ?eval_add, ?IH. Qed.

Lemma sum_permutation {A} (f : A -> Z) l m : Permutation l m -> sum f l = sum f m.
Proof. unfold sum. induction 1; simpl; lia. Qed.

Lemma sum_nonneg {A} (f : A -> Z) l : (forall x, 0 <= f x) -> 0 <= sum f l.
Proof. intro H. unfold sum. induction l as [|x l IH]; simpl; [|specialize (H x)]; lia. Qed.

Lemma arm_nonneg n d s : forall x, 0 <= arm n d s x.
Proof.
  induction n as [|n IH]; intro x; cbn [arm]; [|specialize (IH (plus x s)); destruct holds]; lia.
Qed.

Lemma amount_nonneg D b d q : forall x, 0 <= amount D b d q x.
Proof.
  induction q; intro x; cbn [amount]; try (now destruct (_ : bool));
    auto using arm_nonneg, sum_nonneg, Z.add_nonneg_nonneg.
  all: lia || now destruct holds.
Qed.

Fixpoint is_condition q := match q with
  | Constant k => Nat.leb k 1 | Arm _ | InRegion _ | Plus _ _ => false
    | At _ q => is_condition q | _ => true end.

Lemma condition_amount D b d q : is_condition q = true -> forall x, amount D b d q x <= 1.
Proof.
  induction q; cbn [amount is_condition]; try easy; intros C x;
    try match goal with |- Z.b2z ?v <= 1 => now destruct v end;
      [apply Nat.leb_le in C | destruct holds]; auto; lia.
Qed.

(* A value is at least [least]. It is at most [most], unless [open] is positive. *)
Record estimate := { least : term; most : term; open : term }.

Definition exactly e := {| least := e; most := e; open := Const 0 |}.
Definition either := {| least := Const 0; most := Const 1; open := Const 0 |}.
Definition anything := {| least := Const 0; most := Const 0; open := Const 1 |}.
Definition joint a b :=
  {| least := add (least a) (least b); most := add (most a) (most b); open := add (open a) (open b) |}.
Definition compared a b :=
  let yes := at_least (least a) (most b) in let maybe := at_least (most a) (least b) in
  {| least := match open b with Const 0 => yes
    | o => at_least (add yes (at_least (Const 0) o)) (Const 2) end;
     most := match open a with Const 0 => maybe | o => at_least (add maybe o) (Const 1) end;
     open := Const 0 |}.

Section Estimates.
  Variables (see : cell -> sight) (reach : nat).

  (* [so_far] is 1 if the line has come straight as far as [x]. *)
  Fixpoint along (n : nat) s x so_far : estimate :=
    match n, see x with
    | _, Beyond => exactly (Const 0)
    | S n, Seen _ shows _ _ =>
        let on := at_least (add so_far (shows (among s))) (Const 2) in
        match on with Const 0 => exactly on | _ => joint (exactly on) (along n s (plus x s) on) end
    | _, _ => {| least := Const 0; most := Const 0; open := so_far |}
    end.

  Fixpoint estimated q x : estimate :=
    match q with
    | Constant k => exactly (Const (Z.of_nat k))
    | Shows test => match see x with Seen s shows _ _ => exactly (shows (test s)) | _ => either end
    | Walled s =>
        match see x with
        | Seen _ _ has_wall _ => if has_wall s then exactly (Const 1) else
            match see (plus x s) with Seen _ _ other _ => exactly (Const (Z.b2z (other (opposite s))))
              | _ => either end
        | _ => either
        end
    | Together s =>
        match see x with Seen _ _ _ (Some R) => exactly (Const (Z.b2z (among (plus x s) R)))
          | _ => either end
    | Arm s => along reach s x (Const 1)
    | At o q =>
        match see (plus x o) with
        | Unknown => if is_condition q then either else anything
        | Beyond => exactly (Const 0)
        | Seen _ _ _ _ => estimated q (plus x o)
        end
    | InRegion q =>
        match see x with
        | Seen _ _ _ (Some R) => fold_right (fun y => joint (estimated q y)) (exactly (Const 0)) R
        | _ => anything
        end
    | Plus a b => joint (estimated a x) (estimated b x)
    | AtLeast a b => compared (estimated a x) (estimated b x)
    end.

  Variables (D : description) (h w r c : Z) (at_ : cell -> tile) (d : list edge) (u : cell)
    (value : var -> nat).
  Notation b := (laid h w r c at_).
  Notation there := (offset h w u).
  Notation eval := (eval value).

  Definition seen_right x := match see x with
    | Unknown => True
    | Beyond => ~ on_grid (r * h) (c * w) (there x)
    | Seen s shows has_wall R =>
        on_grid (r * h) (c * w) (there x) /\ square_at b (there x) = s /\
        (forall f, eval (shows f) = Z.b2z (f (crossed d (there x)))) /\
        (forall s, own_wall h w at_ (there x) (there (plus x s)) = has_wall s) /\
        forall l, R = Some l -> Permutation (region (barred D) b (there x)) (map there l)
    end.
  Hypotheses (See : forall x, seen_right x) (L : loop (r * h) (c * w) d)
    (Reach : (reach <= Z.to_nat (r * h + c * w))%nat).

  Definition bounded e z := eval (least e) <= z /\ 0 <= eval (open e) /\
    (eval (open e) = 0 -> z <= eval (most e)).

  Lemma exactly_bounds e z : eval e = z -> bounded (exactly e) z.
  Proof. unfold bounded. simpl. lia. Qed.

  Lemma either_bounds v : bounded either (Z.b2z v).
  Proof. unfold bounded. destruct v; simpl; lia. Qed.

  Lemma joint_bounds e f x y : bounded e x -> bounded f y -> bounded (joint e f) (x + y).
  Proof. unfold bounded. cbn [joint least most open]. rewrite !eval_add. lia. Qed.

  Ltac comparisons := unfold Z.b2z; repeat match goal with |- context [?x <=? ?y] =>
    lazymatch constr:((x, y)) with context [_ <=? _] => fail | _ => destruct (Z.leb_spec x y) end end;
      lia.

  Lemma compared_bounds e f x y :
    bounded e x -> bounded f y -> bounded (compared e f) (Z.b2z (y <=? x)).
  Proof.
    intros E F. split; [|split; [easy | intros _]]; cbn [compared least most]; unfold bounded in *;
      [destruct (open f) as [[]| | | |] eqn:O | destruct (open e) as [[]| | | |] eqn:O];
      rewrite <- ?O in *; repeat rewrite ?eval_at_least, ?eval_add.
    1, 8: rewrite O in *.
    all: cbn [Constraints.eval] in *; comparisons.
  Qed.

  Lemma along_bounds s n : forall m x so_far (v : bool), (n <= m)%nat -> eval so_far = Z.b2z v ->
    bounded (along n s x so_far) (if v then arm m d s (there x) else 0).
  Proof.
    assert (Open : forall m x e v, eval e = Z.b2z v ->
      bounded {| least := Const 0; most := Const 0; open := e |} (if v then arm m d s x else 0)).
    { intros m x e v E. pose proof (arm_nonneg m d s x). unfold bounded. destruct v; simpl in *; lia. }
    assert (Off : forall m x (v : bool), ~ on_grid (r * h) (c * w) x ->
      bounded (exactly (Const 0)) (if v then arm m d s x else 0)).
    { intros m x v N. apply exactly_bounds. destruct v, m; auto. cbn [arm].
      destruct (holdsP (In s (crossed d x))) as [(_ & (V & _)%(linked_cases L))%select_In|]; auto.
      now apply (visits_on_grid L) in V. }
    induction n as [|n IH]; intros m x so_far v M E; cbn [along]; pose proof (See x) as X;
      unfold seen_right in X;
      destruct (see x) as [| |q shows]; auto.
    destruct m as [|m]; [lia|]. cbn [arm]. rewrite offset_plus. set (on := at_least _ _).
    set (k := holds (In s (crossed d (there x)))).
    assert (On : eval on = Z.b2z (v && k)).
    { unfold on. rewrite eval_at_least, eval_add, E, (proj1 (proj2 (proj2 X))).
      change (among s _) with k. now destruct v, k. }
    assert (Go : bounded (joint (exactly on) (along n s (plus x s) on))
      (Z.b2z (v && k) + if v && k then arm m d s (there (plus x s)) else 0))
      by (apply joint_bounds; [now apply exactly_bounds | apply IH; [lia | easy]]).
    destruct on as [[]| | | |], v, k; try exact Go; try discriminate On; now apply exactly_bounds.
  Qed.

  Theorem estimated_right q : forall x, bounded (estimated q x) (amount D b d q (there x)).
  Proof.
    assert (Any : forall z, 0 <= z -> bounded anything z) by (unfold bounded; simpl; lia).
    induction q as [k|test|s|s|s|o q IH|q IH|p IHp q IHq|p IHp q IHq]; intro x; cbn [estimated amount];
      auto using exactly_bounds, joint_bounds, compared_bounds; pose proof (See x) as X;
        unfold seen_right in X.
    - destruct (see x); auto using either_bounds. destruct X as (_ & <- & S & _).
      now apply exactly_bounds.
    - destruct (see x) as [| |? ? has_wall]; auto using either_bounds. destruct X as (_ & _ & _ & W & _).
      rewrite laid_wall, offset_plus, W. destruct (has_wall s); [now apply exactly_bounds|].
      pose proof (See (plus x s)) as Y. unfold seen_right in Y.
      destruct (see (plus x s)); auto using either_bounds.
      destruct Y as (_ & _ & _ & <- & _). apply exactly_bounds.
      now replace (plus (plus x s) (opposite s)) with x by (unfold opposite; coordinates).
    - destruct (see x) as [| |? ? ? [R|]]; auto using either_bounds. destruct X as (_ & _ & _ & _ & P).
      apply exactly_bounds. cbn [Constraints.eval]. f_equal. change (among ?y R) with (holds (In y R)).
      apply holds_iff.
      rewrite (P R eq_refl), offset_plus, in_map_iff.
      split; [eauto | now intros (y & ->%offset_cancel & I)].
    - now apply (along_bounds s reach _ x (Const 1) true).
    - clear X. rewrite offset_plus. pose proof (See (plus x o)) as X. unfold seen_right in X.
      pose proof (amount_nonneg D b d q (there (plus x o))). cbn [rows cols laid].
      destruct (see (plus x o)); [destruct (is_condition q) eqn:C|..].
      + apply (condition_amount D b d) with (x := there (plus x o)) in C. unfold bounded.
        destruct holds; simpl; lia.
      + apply Any. now destruct holds.
      + destruct (holdsP (on_grid (r * h) (c * w) (there (plus x o))));
          [easy | now apply exactly_bounds].
      + now rewrite (proj2 (holds_true _) (proj1 X)).
    - destruct (see x) as [| |? ? ? [R|]]; auto using sum_nonneg, amount_nonneg.
      destruct X as (_ & _ & _ & _ & P).
      rewrite (sum_permutation _ _ _ (P R eq_refl)). clear P.
      induction R; [now apply exactly_bounds | now apply joint_bounds].
  Qed.
End Estimates.
