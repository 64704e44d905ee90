(* Dead regions in All or Nothing. Each argument finds boundary crossings, and rule 2 allows two. *)
From Lemmata Require Import TMetacell.

(** Counting ends *)

Lemma count_ends_cons (P : cell -> Prop) {D : forall x, Dec (P x)} e d :
  count P (ends (e :: d)) = Z.b2z (holds (P (fst e))) + Z.b2z (holds (P (snd e))) + count P (ends d).
Proof. unfold ends. cbn [map]. rewrite !count_app, !count_cons. lia. Qed.

Lemma degree_counts_ends rows cols d x :
  subgraph rows cols d -> NoDup d -> degree d x = count (fun y => y = x) (ends d).
Proof.
  intros G N. transitivity (count (fun e => In e (around x)) d).
  - apply Z.le_antisymm; apply count_at_least; auto using select_NoDup, around_NoDup;
      intros e H%select_In; tauto.
  - clear N. induction d as [|e d IH]; [reflexivity|].
    rewrite count_ends_cons, count_cons, IH by (intros f F; apply G; now right).
    pose proof (around_touches _ _ _ e x G (in_eq _ _)) as T.
    assert (fst e <> snd e).
    { destruct (subgraph_edge _ _ _ _ G (in_eq _ _)) as ([] & [r c] & -> & _); intros [=]; lia. }
    destruct (holdsP (In e (around x))), (holdsP (fst e = x)), (holdsP (snd e = x));
      try reflexivity; exfalso; intuition congruence.
Qed.

Lemma count_member_cons (x : cell) R l : ~ In x R ->
  count (fun y => In y (x :: R)) l = count (fun y => y = x) l + count (fun y => In y R) l.
Proof.
  intro X. induction l as [|y l IH]; [reflexivity|]. rewrite !count_cons, IH.
  destruct (holdsP (In y (x :: R))) as [I|I], (holdsP (y = x)), (holdsP (In y R));
    cbn [Z.b2z]; try lia; exfalso; simpl in I; subst; intuition congruence.
Qed.

Lemma ends_and_crossings d R :
  exists k, count (fun x => In x R) (ends d) = boundary_crossings d R + 2 * k.
Proof.
  unfold boundary_crossings. induction d as [|e d (k & IH)]; [now exists 0|].
  rewrite count_ends_cons, count_cons, IH.
  destruct (holdsP (In (fst e) R)), (holdsP (In (snd e) R)), (holdsP (leaves_by R e));
    cbn [Z.b2z]; try (exfalso; unfold leaves_by in *; tauto); [exists (k + 1)|exists k..]; lia.
Qed.

(* The handshake lemma. *)
Lemma crossings_even b d R : loop b d -> NoDup R -> exists k, boundary_crossings d R = 2 * k.
Proof.
  intros (G & N & _ & Two & _) NR. destruct (ends_and_crossings d R) as (k & K).
  enough (exists j, count (fun x => In x R) (ends d) = 2 * j) as (j & J) by (exists (j - k); lia).
  clear K. induction NR as [|x R X _ (j & IH)].
  - exists 0. clear. now induction (ends d).
  - rewrite count_member_cons, IH, <- (degree_counts_ends _ _ _ _ G N) by auto.
    destruct (holdsP (In x (ends d))) as [I|I].
    + exists (j + 1). rewrite Two by auto. lia.
    + exists j. rewrite (ends_degree _ _ _ _ G) in I. unfold degree, count in *. lia.
Qed.

Lemma way_out (d : list edge) R x y :
  connected d x y -> In x R -> ~ In y R -> exists e, In e d /\ leaves_by R e.
Proof.
  intros C X Y. destruct (holdsP (exists e, In e d /\ leaves_by R e)) as [|None]; auto.
  destruct Y. revert C X. apply (connected_keeps (fun x => In x R)). intros e E.
  destruct (holdsP (In (fst e) R <-> In (snd e) R)); auto. destruct None. eauto.
Qed.

(** Regions *)

Lemma region_NoDup b R : In R (regions b) -> NoDup R.
Proof. intros (x & <- & _)%in_map_iff. apply select_NoDup, cells_NoDup. Qed.

Lemma regions_apart b R S x : In R (regions b) -> In S (regions b) -> In x R -> In x S -> R = S.
Proof.
  intros (r & <- & _)%in_map_iff (s & <- & _)%in_map_iff (_ & A)%select_In (_ & B)%select_In.
  apply filter_ext. intro y. apply holds_iff. split; eauto using connected_trans, connected_sym.
Qed.

Lemma boundary_is_wall b R e :
  In R (regions b) -> segment (rows b) (cols b) e -> leaves_by R e -> In e (walls b).
Proof.
  intros (r & <- & _)%in_map_iff S L. destruct (holdsP (In e (walls b))) as [|Open]; auto.
  destruct L. unfold region. rewrite !select_In, !cells_In.
  set (unwalled := select _ _).
  assert (C : connected unwalled (fst e) (snd e)) by (apply connected_edge, select_In; now rewrite segments_In).
  destruct S as (? & ? & _). split; intros (_ & ?); eauto using connected_trans, connected_sym.
Qed.

Lemma at_most_twice b d R : solution b d -> In R (regions b) -> boundary_crossings d R <= 2.
Proof.
  intros ((G & _) & Rules) I. destruct (Rules R I) as (_ & Two & _). rewrite <- Two.
  clear Rules Two. unfold boundary_crossings, wall_crossings.
  induction d as [|e d IH]; [reflexivity|]. specialize (IH (fun f F => G f (or_intror F))).
  pose proof (boundary_is_wall b R e I (G e (in_eq _ _))) as W.
  rewrite count_cons. unfold select in *. cbn [filter].
  destruct (holdsP (In e (walls b))), (holdsP (leaves_by R e)) as [L|]; try tauto; auto;
    rewrite count_ends_cons; destruct (holdsP (In (fst e) R)), (holdsP (In (snd e) R));
    cbn [Z.b2z]; try lia. destruct L. tauto.
Qed.

Lemma no_three b d R e f g : solution b d -> In R (regions b) ->
  In e d /\ leaves_by R e -> In f d /\ leaves_by R f -> In g d /\ leaves_by R g ->
  e <> f -> e <> g -> f <> g -> False.
Proof.
  intros S I E F G ? ? ?. pose proof (at_most_twice b d R S I).
  enough (Z.of_nat (length [e; f; g]) <= boundary_crossings d R) by (simpl in *; lia).
  apply count_at_least; [repeat constructor; simpl; intuition | now intros h [<-|[<-|[<-|[]]]]].
Qed.

(** The three statements *)

Theorem crosses_twice_repaired : TMetacell.crosses_twice_repaired.
Proof.
  intros b d R S I (x & X & Visited) Out. pose proof (at_most_twice b d R S I).
  destruct (crossings_even b d R (proj1 S) (region_NoDup b R I)) as (k & K).
  enough (0 < boundary_crossings d R) by lia.
  destruct (holdsP (exists y, In y (ends d) /\ ~ In y R)) as [(y & Y & Y')|None].
  - apply count_positive, (way_out d R x y); auto. now apply S.
  - destruct Out. intros y Y. destruct (holdsP (In y R)); auto. destruct None. eauto.
Qed.

(* Of a visited leaf's two segments, at most one stays in the region. *)
Lemma leaf_exit d R x : In x R -> leaf R x -> degree d x = 2 ->
  exists e, (In e d /\ leaves_by R e) /\ (fst e = x \/ snd e = x).
Proof.
  intros X Leaf Two.
  assert (Exit : 0 < count (fun e => In e d /\ leaves_by R e) (around x)).
  { assert (Each : forall e y, e = (x, y) \/ e = (y, x) ->
      Z.b2z (holds (In e d)) <= Z.b2z (holds (In e d /\ leaves_by R e)) + Z.b2z (holds (In y R))).
    { intros e y E. destruct (holdsP (In e d /\ leaves_by R e)) as [|N], (holdsP (In e d)), (holdsP (In y R));
        try easy. destruct N. unfold leaves_by. destruct E as [-> | ->]; simpl; tauto. }
    revert Leaf Two. unfold leaf, degree. cbn [around neighbours axes flat_map app].
    rewrite !count_cons, !count_nil.
    pose proof (fun a => Each (before a x) _ (or_intror eq_refl)) as B.
    pose proof (fun a => Each (after a x) _ (or_introl eq_refl)) as A.
    generalize (A Horizontal) (A Vertical) (B Horizontal) (B Vertical). lia. }
  apply count_positive in Exit as (e & (a & E)%around_In & H). exists e. destruct E as [-> | ->]; auto.
Qed.

Theorem lemma_2_3 : TMetacell.lemma_2_3.
Proof.
  intros b d R S I Rich Visited.
  assert (Exit : forall x, In x (select (leaf R) R) ->
    exists e, (In e d /\ leaves_by R e) /\ In x R /\ (fst e = x \/ snd e = x)).
  { intros x (X & L)%select_In. destruct (leaf_exit d R x X L) as (e & ? & ?); eauto.
    apply S. now apply (proj2 S R I). }
  pose proof (select_NoDup (leaf R) R (region_NoDup b R I)) as N. unfold leaf_rich, count in Rich.
  destruct (select (leaf R) R) as [|x [|y [|z l]]]; try (simpl in Rich; lia).
  destruct (Exit x) as (e & E & X), (Exit y) as (f & F & Y), (Exit z) as (g & G & Z); simpl; auto.
  rewrite !NoDup_cons_iff in N. simpl in N.
  assert (Own : forall e x y, leaves_by R e -> In x R /\ (fst e = x \/ snd e = x) ->
    In y R /\ (fst e = y \/ snd e = y) -> y = x).
  { clear. intros h u v L (U & [<-|<-]) (V & [<-|<-]); auto; destruct L; tauto. }
  apply (no_three b d R e f g S I E F G); intros <-;
    [pose proof (Own e x y (proj2 E) X Y) | pose proof (Own e x z (proj2 E) X Z)
    | pose proof (Own f y z (proj2 F) Y Z)]; clear - H N; tauto.
Qed.

Theorem enclosed_cell_repaired : TMetacell.enclosed_cell_repaired.
Proof.
  intros b d R x S One I Encloses (U & IU & UR & Ux & V & IV & VR & Vx & Adjacent) (? & [<-|[]] & Visited).
  pose proof S as ((G & _ & _ & Two & Piece) & Rules).
  assert (Near : forall a, In (move a (-1) x) R /\ In (move a 1 x) R)
    by (intros []; split; apply Encloses; simpl; auto).
  assert (X : ~ In x R).
  { intro X. rewrite (regions_apart b R [x] x I One X (in_eq _ _)) in Near.
    destruct (Near Vertical) as (_ & [E|[]]). destruct x. injection E. lia. }
  (* By rule 3 the loop has a cell outside both regions, so it leaves their union. *)
  assert (exists W, In W (regions b) /\ W <> R /\ W <> [x] /\ visited d W) as (W & IW & WR & Wx & z & Z & Far).
  { destruct (holdsP (visited d U)); [exists U | exists V]; repeat split; auto. now apply (Rules U IU). }
  destruct (way_out d (x :: R) x z (Piece _ _ Visited Far) (in_eq _ _)) as (g & Ig & Out).
  { intros [<-|Z']; [apply Wx | apply WR]; eapply regions_apart; eauto using in_eq. }
  assert (At : forall e, In e (around x) -> leaves_by R e /\ e <> g).
  { intros e (a & E)%around_In. destruct (Near a). unfold leaves_by in *.
    split; [|intros <-]; destruct E as [-> | ->]; simpl in *; tauto. }
  assert (Third : leaves_by R g).
  { assert (~ (fst g = x \/ snd g = x)) by (rewrite <- (around_touches _ _ _ g x G Ig); now intros (_ & [])%At).
    unfold leaves_by in *. simpl in Out. intro Same. apply Out. clear - H Same. split; intros [E|E]; intuition congruence. }
  (* The two segments at [x] cross the boundary of [R] as well. *)
  specialize (Two x Visited). unfold degree, count in Two.
  pose proof (select_NoDup (fun e => In e d) _ (around_NoDup x)) as N.
  pose proof (select_In (fun e => In e d) (around x)) as Mine.
  destruct (select _ (around x)) as [|e [|f l]]; try (simpl in Two; lia).
  destruct (proj1 (Mine e)) as ((? & ?)%At & ?), (proj1 (Mine f)) as ((? & ?)%At & ?); try (simpl; tauto).
  apply (no_three b d R e f g); auto. intros <-. inversion N. simpl in *. tauto.
Qed.
