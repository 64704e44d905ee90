(* Each missing edge is closed by the tile at the head of its arc. *)
From Lemmata Require Export Layout Loops.
From Lemmata Require Import Orienting.

Lemma missing_linked r c g u v : linked (missing r c g) u v <->
  on_grid r c u /\ on_grid r c v /\ In v (beside u) /\ ~ linked g u v.
Proof.
  assert (S : forall u v, segment r c (u, v) <-> on_grid r c u /\ on_grid r c v /\
    (v = plus u (0, 1) \/ v = plus u (1, 0))).
  { intros x y. unfold segment. cbn [fst snd]. do 2 apply and_iff_compat_l. split.
    - intros ([] & _ & [= ->]); [left | right]; coordinates.
    - intros [->| ->]; [exists Horizontal | exists Vertical]; split; auto; unfold after, move;
        coordinates. }
  assert (B : In v (beside u) <-> (v = plus u (0, 1) \/ v = plus u (1, 0)) \/ u = plus v (0, 1) \/
    u = plus v (1, 0))
    by coordinates.
  unfold linked at 1, missing. rewrite !select_In, !segments_In, !S, B. cbn [fst snd].
  pose proof (linked_sym g u v). pose proof (linked_sym g v u). tauto.
Qed.

Lemma count_unlinked g u : count (fun v => ~ linked g u v) (beside u) = 4 - valence g u.
Proof.
  pose proof (count_split (linked g u) (beside u)) as E. change (Z.of_nat _) with 4 in E.
  unfold valence. lia.
Qed.

Lemma missing_valence r c g u : 2 <= valence g u -> valence (missing r c g) u <= 2.
Proof.
  intro Two. transitivity (count (fun v => ~ linked g u v) (beside u)); [|rewrite count_unlinked; lia].
  apply count_le. now intros v _ ?%missing_linked.
Qed.

Lemma graph_valence directed r c g u : is_graph directed r c g -> valence g u <= 3.
Proof.
  intro G. destruct (Z_lt_le_dec 0 (valence g u)) as [(v & _ & [I|I])%count_positive|]; [..|lia];
    now apply G in I.
Qed.

Section ClosedSides.
  Variables (r c : Z) (g : list edge).
  Hypothesis Valences : forall u, on_grid r c u -> 2 <= valence g u <= 3.
  Let O := orientation r c (missing r c g).
  Notation spare := (spare r c g O).
  Notation closed := (closed r c g O).

  Lemma arcs_right : invariant (missing r c g) O /\ forall u v, linked (missing r c g) u v ->
    linked O u v.
  Proof.
    apply orientation_right; [now intros u v ?%missing_linked | intros u ?%Valences;
      now apply missing_valence].
  Qed.

  Lemma arc_missing u v : In (u, v) O ->
    (on_grid r c u /\ on_grid r c v /\ In v (beside u) /\ ~ linked g u v) /\ ~ In (v, u) O.
  Proof. rewrite <- missing_linked. apply arcs_right. Qed.

  Lemma spare_In u v : In v (spare u) -> In v (beside u) /\ (In (u, v) O \/ ~ on_grid r c v).
  Proof.
    unfold Tiling.spare. destruct (_ =? _); [|easy]. set (l := _ ++ _). intro I.
    assert (J : In v l) by (destruct l; simpl in *; tauto). apply in_app_or in J.
    rewrite !select_In in J. tauto.
  Qed.

  Hypothesis Inside : forall u v, linked g u v -> on_grid r c v.

  Lemma spare_cases u : on_grid r c u ->
    valence g u = 3 /\ spare u = [] \/ valence g u = 2 /\ exists z, spare u = [z] /\ In z (beside u) /\
      ~ linked g u z.
  Proof.
    intro U. pose proof (Valences u U). pose proof (spare_In u) as S. unfold Tiling.spare in *.
    destruct (Z.eqb_spec (valence g u) 2) as [Two|]; [right | left; split; auto; lia]. split; auto.
    destruct (_ ++ _) as [|z l] eqn:E.
    - assert (Into : forall v, In v (beside u) -> ~ linked g u v -> In (v, u) O).
      { intros v B N. assert (K : ~ In v ([] : list cell)) by easy.
        rewrite <- E, in_app_iff, !select_In in K.
        destruct (decide (on_grid r c v)); [|tauto].
        destruct (proj2 arcs_right u v); [now apply missing_linked | tauto | auto]. }
      assert (C : 2 <= count (fun v => ~ linked g u v) (beside u)) by (rewrite count_unlinked; lia).
      destruct (count_other _ _ u (beside_NoDup u) C) as (x & X & X' & _).
      destruct (count_other _ _ x (beside_NoDup u) C) as (y & Y & Y' & []).
      pose proof (NoDup_map_same snd O (y, u) (x, u) (heads_once _ _ (proj1 arcs_right))) as K.
      now injection K; auto.
    - exists z. split; auto. destruct (S z (in_eq _ _)) as (B & [A%arc_missing|Off]);
        [tauto | split; eauto].
  Qed.

  Lemma closed_right u : on_grid r c u -> forall v,
    closed u = v <-> In v (beside u) /\ ~ linked g u v /\ ~ In v (spare u).
  Proof.
    intro U. pose proof (count_unlinked g u) as C.
    assert (K : In (closed u) (beside u) /\ ~ linked g u (closed u) /\ ~ In (closed u) (spare u)).
    { assert (exists v, In v (beside u) /\ ~ linked g u v /\ ~ In v (spare u)) as (v & I & V);
        [|exact (hd_select (fun v => ~ linked g u v /\ ~ In v (spare u)) _ u v I V)].
      destruct (spare_cases u U) as [(V & ->)|(V & z & -> & _)].
      - destruct (proj1 (count_positive (fun v => ~ linked g u v) (beside u))) as (v & ? & ?);
          [lia | eauto].
      - destruct (count_other (fun v => ~ linked g u v) _ z (beside_NoDup u)) as (v & ? & ? & ?);
          [lia|].
        exists v. cbn [In]. intuition. }
    intro v. split; [now intros <-|]. intros (B & N & S). destruct (decide (closed u = v)) as [|Other];
      auto.
    destruct K as (KB & KN & KS), (spare_cases u U) as [(V & _)|(V & z & E & Z)].
    - pose proof (count_two (fun v => ~ linked g u v) _ _ _ (conj KB KN) (conj B N) Other). lia.
    - rewrite E in *. cbn [In] in S, KS.
      assert (3 <= count (fun v => ~ linked g u v) (beside u)); [|lia].
      apply (count_three _ _ z (closed u) v); tauto.
  Qed.

  Lemma head_closes u v : In (u, v) O -> closed v = u.
  Proof.
    intros ((U & V & B & N) & One)%arc_missing. apply closed_right; auto.
    repeat split; auto using beside_sym, linked_sym. intros (_ & [])%spare_In; auto.
  Qed.

  Lemma connections u v : on_grid r c u -> on_grid r c v -> In v (beside u) ->
    linked g u v <-> closed u <> v /\ closed v <> u.
  Proof.
    intros U V B. split.
    - intro L. rewrite !closed_right by auto. pose proof (linked_sym _ _ _ L). tauto.
    - intros (X & Y). destruct (decide (linked g u v)); auto.
      destruct (proj2 arcs_right u v) as [A%head_closes|A%head_closes];
        [now apply missing_linked | easy..].
  Qed.
End ClosedSides.

Lemma graph_inside directed r c g u v : is_graph directed r c g -> linked g u v -> on_grid r c v.
Proof. now intros G [I%G|I%G]. Qed.

Lemma tileable_valences r c g : tileable r c g -> forall u, on_grid r c u -> 2 <= valence g u <= 3.
Proof. intros (G & T) u U%cells_In. eauto using graph_valence. Qed.

Theorem min_degree_repaired : Layout.min_degree_repaired.
Proof.
  intros r c g t u (L & Sub & All) V%All.
  pose proof (next_arc u V) as N. pose proof (prev_arc L u V) as P.
  apply (count_two _ _ (prev t u) (next t u)); unfold linked; [| |now apply (prev_not_next L)];
    split; auto using beside_sym, (arc_beside L).
Qed.

Theorem complement_degrees_repaired : Layout.complement_degrees_repaired.
Proof. intros r c g u (_ & T) U. now apply missing_valence, T. Qed.

Theorem oriented : Layout.oriented.
Proof.
  intros r c g T. destruct (arcs_right r c g (tileable_valences r c g T)) as ([W] & All).
  split; [|split; auto].
  - intros x y. split; auto. intros [I|I]; apply W in I as (I & _); auto using linked_sym.
  - now intros [u v] I%W.
Qed.

Theorem spare_exit_repaired : Layout.spare_exit_repaired.
Proof.
  intros r c g T H closed u v U%cells_In V%cells_In B. pose proof (tileable_valences r c g T) as Val.
  pose proof (fun u v => graph_inside _ r c g u v (proj1 T)) as Inside.
  split; [|now apply connections]. intros (_ & [|[]])%spare_In; auto. now apply head_closes.
Qed.

Lemma select_subsets {A} (P : A -> Prop) {D : forall x, Dec (P x)} l : In (select P l) (subsets l).
Proof.
  induction l as [|x l IH]; [now left|]. unfold select in *. cbn [filter subsets].
  destruct holds; auto using in_or_app, in_map.
Qed.

Lemma star_In a : In a star <-> fst a = origin /\ In (snd a) sides \/ snd a = origin /\
  In (fst a) sides.
Proof.
  unfold star. rewrite in_flat_map. destruct a as [x y]. cbn [fst snd In]. split.
  - intros (s & S & [[= <- <-]|[[= <- <-]|[]]]); auto.
  - intros [(-> & S)|(-> & S)]; eauto.
Qed.

Lemma offers_In h w t u a : In a (offers h w t u) <-> In (both (fun x => minus x u) a) (ways h w t).
Proof.
  unfold offers. fold (ways h w t). rewrite in_map_iff. split.
  - intros ([x y] & <- & I). unfold both. cbn [fst snd]. now rewrite !minus_start.
  - intro I. eexists. split; [|exact I]. coordinates.
Qed.

Lemma passable_valences directed r c g :
  is_graph directed r c g -> passable r c g -> forall u, on_grid r c u -> 2 <= valence g u <= 3.
Proof.
  intros G P u (p & Bp & v & Bv & N & I & J)%cells_In%P. split; [|eauto using graph_valence].
  apply (count_two _ _ p v); unfold linked; auto.
Qed.

Section Placing.
  Context {directed : Prop} {h w : Z} {tiles : list tile} {r c : Z} {g : list edge}.
  Hypotheses (C : covers directed h w tiles) (G : is_graph directed r c g) (P : passable r c g).
  Let O := orientation r c (missing r c g).
  Let Val := passable_valences _ _ _ _ G P.
  Let Inside u v := graph_inside _ r c g u v G.
  Notation at_ := (tile_at h w tiles r c g).

  Lemma tile_suits u : on_grid r c u -> In (at_ u) tiles /\
    suits g u (closed r c g O u) (offers h w (at_ u) u).
  Proof.
    intro U. unfold tile_at. rewrite lookup_map by now apply cells_In.
    enough (exists t, In t tiles /\ suits g u (closed r c g O u) (offers h w t u)) as (t & I & S)
      by exact (hd_select (fun t => suits g u (closed r c g O u) (offers h w t u)) _ _ t I S).
    set (need := select (fun a => In (both (plus u) a) g) star).
    assert (Need : forall a, fst a = u \/ snd a = u -> In a g <->
      In (both (fun x => minus x u) a) need).
    { intros a At. unfold need. rewrite select_In, star_In.
      replace (both (plus u) _) with a by coordinates. split; [|easy]. intro I. split; auto.
      apply G in I as (_ & _ & B & _). revert At B. coordinates. }
    destruct (proj1 (closed_right r c g Val Inside u U _) eq_refl) as (B & N & _). fold O in B, N.
    destruct (P u (proj2 (cells_In _ _ _) U)) as (p & _ & v & _ & _ & I & J).
    destruct (proj2 C need (select_subsets _ _)) with (s := minus (closed r c g O u) u)
      as (? & (t & <- & T)%in_map_iff & Shut & All).
    - intros a (S & A)%select_In. apply G in A as (_ & _ & _ & -> & _). unfold need. rewrite select_In.
      enough (In (snd a, fst a) star) by (unfold both; cbn [fst snd]; tauto). rewrite star_In in *.
      cbn [fst snd]. tauto.
    - eexists. split; [apply Need; [|exact J]; auto | coordinates].
    - eexists. split; [apply Need; [|exact I]; auto | coordinates].
    - revert B. coordinates.
    - intros [(_ & K)%select_In|(_ & K)%select_In]; apply N; [left | right]; unfold both in K;
        cbn [fst snd] in K;
        now rewrite plus_difference, plus_origin in K.
    - exists t. repeat split; auto.
      + unfold linked in *. rewrite !offers_In. unfold both. cbn [fst snd].
        now replace (minus u u) with (0, 0) by coordinates.
      + intros a A At. now apply offers_In, All, Need.
  Qed.

  Lemma leads_right u v : on_grid r c u -> on_grid r c v -> In v (beside u) -> leads h w at_ u v <->
    In (u, v) g.
  Proof.
    intros U V B. destruct (tile_suits u U) as (T & Su & Au), (tile_suits v V) as (_ & Sv & Av).
    split; [|split; auto]. intros (Ou & Ov).
    assert (L : linked g u v).
    { apply (connections r c g Val Inside); auto. fold O.
      split; intro E; rewrite E in *; unfold linked in *; tauto. }
    destruct L as [|Back]; auto. destruct (decide (In (u, v) g)) as [|N]; auto.
    pose proof (Au _ Back (or_intror eq_refl)) as Ob. rewrite offers_In in Ou, Ob.
    apply G in Back. apply (proj1 C _ (in_map _ _ _ T)) in Ou. cbn [both fst snd] in *. tauto.
  Qed.
End Placing.

Theorem layout : Layout.layout.
Proof.
  intros directed h w tiles r c g C G P at_ u U%cells_In. split; [now apply (tile_suits C G P)|].
  intros v V%cells_In B. now apply (leads_right C G P).
Qed.
