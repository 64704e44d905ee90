(* Arithmetic on cells, and counting. *)
From Lemmata Require Export Drawing.

(** Cells *)

Definition origin : cell := (0, 0).
Definition flip (a : edge) : edge := (snd a, fst a).

Lemma cell_eq (x y : cell) : x = y <-> fst x = fst y /\ snd x = snd y.
Proof. destruct x, y. apply pair_equal_spec. Qed.

Lemma edge_eq (a b : edge) : a = b <-> fst a = fst b /\ snd a = snd b.
Proof. destruct a, b. apply pair_equal_spec. Qed.

Lemma sides_In s : In s sides <-> Z.abs (fst s) + Z.abs (snd s) = 1.
Proof. cbn [In sides]. rewrite !cell_eq. cbn [fst snd]. lia. Qed.

Lemma beside_In x y : In y (beside x) <-> Z.abs (fst y - fst x) + Z.abs (snd y - snd x) = 1.
Proof. cbn [In sides beside map]. rewrite !cell_eq. cbn [plus fst snd]. lia. Qed.

(* Settles a goal about coordinates, from the hypotheses that have been reverted into it. *)
Ltac coordinates :=
  rewrite ?edge_eq, ?beside_In, ?sides_In; cbn [both flip fst snd]; rewrite ?cell_eq;
  unfold on_grid; cbn [plus minus origin fst snd]; clear; lia.

Lemma beside_sym x y : In y (beside x) -> In x (beside y).
Proof. coordinates. Qed.

Lemma beside_other x y : In y (beside x) -> x <> y.
Proof. coordinates. Qed.

Lemma beside_NoDup x : NoDup (beside x).
Proof. repeat constructor; cbn [In map]; coordinates. Qed.

Lemma plus_difference x y : plus x (minus y x) = y.
Proof. coordinates. Qed.

Lemma minus_start x y : minus (plus x y) x = y.
Proof. coordinates. Qed.

Lemma plus_origin x : plus x origin = x.
Proof. coordinates. Qed.

Lemma plus_cancel u x y : plus u x = plus u y -> x = y.
Proof. coordinates. Qed.

Lemma linked_sym {A} (g : list (A * A)) x y : linked g x y -> linked g y x.
Proof. unfold linked. tauto. Qed.

(** Lists *)

Lemma decide P {D : Dec P} : P \/ ~ P.
Proof. destruct (holdsP P); auto. Qed.

Lemma hd_select {A} (P : A -> Prop) {D : forall x, Dec (P x)} l none x :
  In x l -> P x -> In (hd none (select P l)) l /\ P (hd none (select P l)).
Proof.
  intros I H. apply (select_In P). pose proof (proj2 (select_In P l x) (conj I H)).
  destruct (select P l); [easy | now left].
Qed.

Lemma select_app {A} (P : A -> Prop) {D : forall x, Dec (P x)} l m :
  select P (l ++ m) = select P l ++ select P m.
Proof. apply filter_app. Qed.

Lemma count_nonneg {A} (P : A -> Prop) {D : forall x, Dec (P x)} l : 0 <= count P l.
Proof. unfold count. lia. Qed.

Lemma count_split {A} (P : A -> Prop) {D : forall x, Dec (P x)} l :
  count P l + count (fun x => ~ P x) l = Z.of_nat (length l).
Proof.
  induction l as [|x l IH]; [easy|]. rewrite !count_cons. cbn [length].
  destruct (holdsP (P x)), (holdsP (~ P x)); cbn [Z.b2z]; tauto || lia.
Qed.

Lemma count_le {A} (P Q : A -> Prop) {DP : forall x, Dec (P x)} {DQ : forall x, Dec (Q x)} l :
  (forall x, In x l -> P x -> Q x) -> count P l <= count Q l.
Proof.
  induction l as [|x l IH]; [easy|]. intro H. rewrite !count_cons.
  specialize (IH (fun y I => H y (or_intror I))). specialize (H x (in_eq _ _)).
  destruct (holdsP (P x)), (holdsP (Q x)); cbn [Z.b2z]; tauto || lia.
Qed.

Lemma count_iff {A} (P Q : A -> Prop) {DP : forall x, Dec (P x)} {DQ : forall x, Dec (Q x)} l :
  (forall x, In x l -> P x <-> Q x) -> count P l = count Q l.
Proof. intro H. apply Z.le_antisymm; apply count_le; intros x I; now apply H. Qed.

Lemma count_at_most {A} (P : A -> Prop) {D : forall x, Dec (P x)} m l :
  NoDup l -> (forall x, In x l -> P x -> In x m) -> count P l <= Z.of_nat (length m).
Proof.
  intros N H. apply inj_le, NoDup_incl_length; [now apply select_NoDup|]. intros x []%select_In. auto.
Qed.

Lemma count_other {A} {S : Same A} (P : A -> Prop) {D : forall x, Dec (P x)} l a :
  NoDup l -> 2 <= count P l -> exists z, In z l /\ P z /\ z <> a.
Proof.
  intros N Two. destruct (decide (exists z, In z l /\ P z /\ z <> a)) as [|None]; auto.
  enough (count P l <= Z.of_nat (length [a])) by (simpl in *; lia).
  apply count_at_most; auto. intros z I H. destruct (decide (z = a)); [now left | destruct None; eauto].
Qed.

Lemma count_two {A} (P : A -> Prop) {D : forall x, Dec (P x)} l x y :
  In x l /\ P x -> In y l /\ P y -> x <> y -> 2 <= count P l.
Proof.
  intros X Y N. apply (count_at_least P [x; y]); [|now intros z [<-|[<-|[]]]].
  repeat constructor; simpl; intuition.
Qed.

Lemma count_three {A} (P : A -> Prop) {D : forall x, Dec (P x)} l x y z :
  In x l /\ P x -> In y l /\ P y -> In z l /\ P z -> x <> y -> x <> z -> y <> z -> 3 <= count P l.
Proof.
  intros X Y Z ? ? ?. apply (count_at_least P [x; y; z]); [|now intros v [<-|[<-|[<-|[]]]]].
  repeat constructor; simpl; intuition.
Qed.

Lemma NoDup_map_same {A B} (f : A -> B) l x y : NoDup (map f l) -> In x l -> In y l -> f x = f y ->
  x = y.
Proof.
  induction l as [|z l IH]; [easy|]. cbn [map]. intros (Z & N)%NoDup_cons_iff [<-|X] [<-|Y] E; auto;
    destruct Z; [rewrite E | rewrite <- E]; now apply in_map.
Qed.

Fixpoint unique {A} {S : Same A} (l : list A) : list A :=
  match l with [] => [] | x :: l => let m := unique l in if among x m then m else x :: m end.

Lemma unique_In {A} {S : Same A} (l : list A) : forall x, In x (unique l) <-> In x l.
Proof.
  induction l as [|y l IH]; [easy|]. intro x. cbn [unique]. change (among y ?m) with (holds (In y m)).
  destruct (holdsP (In y (unique l))); simpl; rewrite <- IH; intuition congruence.
Qed.

Lemma in_unique {A} {S : Same A} (l : list A) x : In x (unique l) -> In x l.
Proof. apply unique_In. Qed.

Lemma unique_NoDup {A} {S : Same A} (l : list A) : NoDup (unique l).
Proof.
  induction l as [|y l IH]; cbn [unique]; [|change (among y ?m) with (holds (In y m));
    destruct (holdsP (In y (unique l)))]; auto using NoDup.
Qed.

Lemma choice {B} (P : cell -> B -> Prop) (none : B) l :
  (forall u, In u l -> exists y, P u y) -> exists f, forall u, In u l -> P u (f u).
Proof.
  induction l as [|v l IH]; intro H; [now exists (fun _ => none)|].
  destruct IH as (f & F); auto using in_cons. destruct (H v (in_eq _ _)) as (y & Y).
  exists (fun u => if holds (v = u) then y else f u). intros u I.
  destruct (holdsP (v = u)) as [<-|]; auto. destruct I; [easy | auto].
Qed.

Lemma lookup_cases {A} (none : A) l x :
  In (x, lookup none l x) l \/ lookup none l x = none /\ ~ In x (map fst l).
Proof.
  unfold lookup. destruct find as [[y a]|] eqn:F.
  - apply find_some in F as (I & E). apply (proj1 (same_right _ _)) in E. simpl in E. subst. auto.
  - right. split; auto. intros (p & E & I)%in_map_iff. apply (find_none _ _ F) in I.
    apply (proj2 (same_right _ _)) in E. congruence.
Qed.

Lemma lookup_map {A} (none : A) f l x : In x l -> lookup none (map (fun y => (y, f y)) l) x = f x.
Proof.
  intro I. destruct (lookup_cases none (map (fun y => (y, f y)) l) x)
    as [(y & [= -> <-] & _)%in_map_iff|(_ & [])]; auto.
  now rewrite map_map, map_id.
Qed.
