(* Loops that take one route through every tile correspond to Hamiltonian cycles, one to one. *)
From Lemmata Require Export Routes.

Lemma connected_map (f : cell -> cell) (g g' : list edge) x y :
  (forall p q, In (p, q) g -> connected g' (f p) (f q)) -> connected g x y -> connected g' (f x) (f y).
Proof.
  intros H C. induction C as [|y z _ IH [L%H|L%H]]; eauto using here, connected_trans, connected_sym.
Qed.

Section Gluing.
  Context {directed : Prop} {h w : Z} {tiles : list tile} {r c : Z} {g : list edge}.
  Hypotheses (Size : 0 < h /\ 0 < w) (C : covers directed h w tiles) (G : is_graph directed r c g)
    (P : passable r c g) (T : forall t, In t tiles -> has_routes h w t)
      (Lined : exits_line_up h w tiles).
  Notation at_ := (tile_at h w tiles r c g).
  Notation place := (place h w).
  Notation offset := (offset h w).
  Notation inside := (on_grid h w).
  Notation vertex := (on_grid r c).
  Notation entry := (entry h w).
  Notation exit := (exit h w).
  Notation backward := (backward h w).
  Notation forward := (forward h w tiles r c g).

  (* At the place [u], the arcs of [d] are those of this route. *)
  Definition follows (d : list edge) u way :=
    forall x y, inside x \/ inside y -> In (offset u x, offset u y) d <-> In (x, y) way.
  Definition tiled d := forall u, vertex u -> exists way, In way (routes (at_ u)) /\ follows d u way.

  Lemma tile_routes u : vertex u -> has_routes h w (at_ u).
  Proof. intro U. now apply T, (tile_suits C G P). Qed.

  Section Choice.
    Variable way : cell -> list edge.
    Hypothesis Way : forall u, vertex u -> In (way u) (routes (at_ u)).
    Definition ahead u := plus u (goes h w (way u)).
    Definition behind u := plus u (comes h w (way u)).

    Definition matched := forall u, vertex u ->
      (vertex (ahead u) /\ behind (ahead u) = u) /\ vertex (behind u) /\ ahead (behind u) = u.
    Definition glued d := forall a, In a d <-> exists u, vertex u /\
      In a (map (both (offset u)) (way u)).
    Definition traces t := forall u v, In (u, v) t <-> vertex u /\ v = ahead u.

    Lemma route u : vertex u -> is_route h w (way u).
    Proof. intro U. now apply (tile_routes u U), Way. Qed.

    Lemma loop_matches d : loop (r * h) (c * w) d -> (forall u, vertex u -> follows d u (way u)) ->
      matched /\ glued d.
    Proof.
      intros L F.
      assert (Own : forall u x y, vertex u -> In (x, y) (way u) -> In (offset u x, offset u y) d).
      { intros u x y U I. apply F; auto. apply (route_arc h w Size (route u U)) in I. tauto. }
      assert (Both : forall X Y, In (X, Y) d -> forall v, v = place X \/ v = place Y ->
        vertex v /\ In (X, Y) (map (both (offset v)) (way v))).
      { intros X Y I v At. assert (V : vertex v).
        { destruct (arc_visits L _ _ I), At as [->| ->]; eapply on_board, visits_on_grid; eauto. }
        split; auto. destruct (offset_onto h w v X) as (x & ->), (offset_onto h w v Y) as (y & ->).
        apply offsets_In, F; auto. rewrite <- !(place_inside h w Size v). intuition. }
      assert (Glued : glued d).
      { intros [X Y]. split; [eauto|]. intros (u & U & ([] & <- & I)%in_map_iff). now apply Own. }
      split; auto. intros u U.
      assert (K : forall p q, In (p, q) (backward (map (both (offset u)) (way u))) ->
        forall v, v = p \/ v = q ->
        p <> q /\ vertex v /\ ((p, q) = (behind v, v) \/ (p, q) = (v, ahead v))).
      { intros p q (N & X & Y & I & <- & <-)%backward_In v At.
        destruct (Both X Y) with (v := v) as (V & J); [apply Glued; eauto | auto |].
        split; auto. split; auto. apply (backward_route h w Size (route v V)), backward_In. eauto 8. }
      setoid_rewrite (backward_route h w Size (route u U)) in K.
      destruct (K u (ahead u)) with (v := ahead u) as (? & ? & A), (K (behind u) u) with
        (v := behind u) as (? & ? & B); auto.
      rewrite !pair_equal_spec in A, B. intuition congruence.
    Qed.

    Hypothesis Matched : matched.

    Lemma handed_on u : vertex u ->
      both (offset u) (exit (way u)) = both (offset (ahead u)) (entry (way (ahead u))).
    Proof.
      intro U. destruct (Matched u U) as ((V & Back) & _).
      assert (Listed : forall f v, vertex v -> In (f (way v)) (crossings f tiles)).
      { intros f v I. apply unique_In, in_map, in_flat_map. exists (at_ v). split; auto.
        now apply (tile_suits C G P). }
      rewrite (Lined _ (Listed _ u U) _ (Listed _ _ V)).
      - unfold both. cbn [fst snd]. now rewrite !offset_offset.
      - revert Back. unfold behind, comes. generalize (place (fst (entry (way (ahead u))))). intro s.
        unfold ahead, goes. coordinates.
    Qed.

    Lemma glued_follows d u : glued d -> vertex u -> follows d u (way u).
    Proof.
      intros Glued U x y Touch. rewrite (Glued _), <- (offsets_In h w u x y (way u)). split; [|eauto].
      intros (v & V & I). destruct (decide (v = u)) as [<-|N]; auto.
      apply in_map_iff in I as ([p q] & E & I). rewrite <- E. apply edge_eq in E as (Ex & Ey).
      cbn [both fst snd] in Ex, Ey.
      rewrite <- !(place_inside h w Size u), <- Ex, <- Ey in Touch.
      destruct (route_arc h w Size (route v V) p q I) as [(X & Y)|[(E & _ & Y)|(E & X & _)]];
        try apply (place_inside h w Size v) in X; try apply (place_inside h w Size v) in Y;
        destruct Touch as [At|At]; try congruence; rewrite place_offset in At by auto; rewrite E.
      - assert (B : behind v = u) by (unfold behind, comes; now rewrite <- E).
        destruct (Matched v V) as (_ & _ & A). rewrite B in A. rewrite <- A, <- handed_on by auto.
        now apply in_map, route.
      - assert (A : ahead v = u) by (unfold ahead, goes; now rewrite <- E).
        rewrite handed_on, A by auto. now apply in_map, route.
    Qed.

    Lemma glued_traces d : glued d -> traces (backward d).
    Proof.
      intros Glued p q. split.
      - intros (N & X & Y & (u & U & I)%Glued & E)%backward_In.
        assert (B : In (p, q) (backward (map (both (offset u)) (way u)))) by (apply backward_In; eauto).
        apply (backward_route h w Size (route u U)) in
          B as [(-> & ->)%pair_equal_spec|(-> & ->)%pair_equal_spec]; auto.
        destruct (Matched u U). now split.
      - intros (U & ->).
        destruct (proj1 (backward_In h w (map (both (offset p)) (way p)) p (ahead p))) as
          (N & X & Y & I & E);
          [apply (backward_route h w Size (route p U)); auto|].
        apply backward_In. split; auto. exists X, Y. split; auto. apply Glued. eauto.
    Qed.

    Lemma traces_glued t : traces t -> glued (forward t).
    Proof.
      intros Traces a.
      assert (K : forall u p, vertex u -> In p (routes (at_ u)) ->
        (forall a, In a (backward (map (both (offset u)) p)) -> In a t) <-> p = way u).
      { intros u p U I. destruct (tile_routes u U p I) as (R & Same).
        setoid_rewrite (backward_route h w Size R). split.
        - intro H. apply (Same _ (Way u U)).
          destruct (proj1 (Traces _ _) (H _ (or_introl eq_refl))) as (V & A).
          destruct (proj1 (Traces _ _) (H _ (or_intror eq_refl))) as (_ & B).
          destruct (Matched _ V) as ((_ & E) & _). rewrite <- A in E. split; eapply plus_cancel; eauto.
        - intros -> b [->| ->]; apply Traces; auto. destruct (Matched u U). now split. }
      unfold Tiling.forward. rewrite in_concat. split.
      - intros (? & (u & U%cells_In & ((p & <- & I)%in_map_iff & H)%select_In)%in_flat_map & A).
        apply K in H as ->; eauto.
      - intros (u & U & A). eexists. split; [|exact A]. apply in_flat_map. exists u.
        rewrite cells_In, select_In. split; auto. split; [auto using in_map | apply K; auto].
    Qed.

    Lemma glued_loop d t : glued d -> traces t -> loop r c t -> loop (r * h) (c * w) d.
    Proof.
      intros Glued Traces L. pose proof (fun u => glued_follows d u Glued) as F.
      assert (Own : forall u a, vertex u -> In a (way u) -> In (both (offset u) a) d)
        by (intros; apply Glued; eauto using in_map).
      assert (Ends : forall X Y, In (X, Y) d ->
        (exists u x y, vertex u /\ In (x, y) (way u) /\ inside x /\ (X, Y) = both (offset u) (x, y)) /\
        (exists u x y, vertex u /\ In (x, y) (way u) /\ inside y /\ (X, Y) = both (offset u) (x, y))).
      { intros X Y (u & U & ([x y] & <- & I)%in_map_iff)%Glued.
        destruct (Matched u U) as ((A & _) & B & E).
        destruct (route_arc h w Size (route u U) x y I) as [[]|[(Eq & _ & ?)|(Eq & ? & _)]]; split;
          eauto 8; rewrite Eq.
        - rewrite <- E, <- handed_on by auto. destruct (route _ B) as (_ & (? & _ & ?) & _).
          destruct (exit _). eauto 8.
        - rewrite handed_on by auto. destruct (route _ A) as ((? & _ & ?) & _). destruct (entry _).
          eauto 8. }
      set (last u := offset u (fst (exit (way u)))).
      assert (Near : forall u x y, vertex u -> In (x, y) (way u) -> connected d (last u) (offset u x)).
      { intros u x y U I. apply (connected_map (offset u) (way u)).
        - intros p q J. now apply (connected_edge _ (both (offset u) (p, q))), Own.
        - apply (route u U); apply ends_In; [exists (exit (way u)) | exists (x, y)]; split; auto.
          now apply route. }
      split; [|split].
      - destruct (loop_visits L) as (u & U%(visits_on_grid L)). intros ->.
        now apply (Own u (exit (way u))), route.
      - assert (Far : forall X, In X (map fst d) -> exists u, visits t u /\ connected d (last u) X).
        { intros X (Y & ((u & x & y & U & I & _ & [= -> _]) & _)%Ends)%visits_In. exists u.
          split; [|eapply Near; eauto].
          apply visits_In. exists (ahead u). now apply Traces. }
        intros X Y (u & U & CU)%Far (v & V & CV)%Far.
        enough (connected d (last u) (last v)) by eauto using connected_trans, connected_sym.
        apply (connected_map last t); [|now apply L]. intros p q (Vp & ->)%Traces.
        destruct (Matched p Vp) as ((A & _) & _).
        destruct (proj1 (edge_eq _ _) (handed_on p Vp)) as (E & _).
        apply connected_sym. unfold last at 2. cbn [both fst] in E. rewrite E.
        apply (Near _ _ (snd (entry (way (ahead p))))); auto. rewrite <- surjective_pairing.
        now apply route.
      - intros [X Y] I. cbn [fst snd].
        destruct (Ends X Y I) as ((u & x & y & U & J & In_x & E) & v & p & q & V & K & In_q & E').
        apply edge_eq in E as (Ex & Ey), E' as (Ep & Eq). cbn [both fst snd] in *.
        destruct (route u U) as ((_ & Comes & _) & _ & _ & _ & All),
          (All _ J) as (B & One & Before & _ & Inj).
        destruct (route v V) as (_ & (_ & Goes & _) & _ & _ & All'),
          (All' _ K) as (_ & _ & _ & After & Inj').
        cbn [fst snd] in *. split; [rewrite Ex; now apply offset_on_board|].
        split; [rewrite Ex, Ey; now apply offset_beside|]. split; [rewrite Ex, Ey, (F u U y x); auto|].
        split; [|split].
        + destruct After as [E|(_ & (z & Z%(Own v))%visits_In)]; auto; [|rewrite Eq; apply visits_In;
            eauto].
          apply inside_place in In_q; auto. unfold goes in Goes. rewrite <- E in Goes. exfalso.
          revert Goes In_q. coordinates.
        + destruct Before as [E|(_ & (z & Z%(Own u))%heads_In)]; auto; [|rewrite Ex; apply heads_In;
            eauto].
          apply inside_place in In_x; auto. unfold comes in Comes. rewrite <- E in Comes. exfalso.
          revert Comes In_x. coordinates.
        + intros [X' Y'] I'. cbn [fst snd]. split; intros <-.
          * destruct (offset_onto h w u Y') as (y' & ->). rewrite Ex, (F u U x y') in I' by auto.
            rewrite Ey. f_equal. now apply (Inj _ I').
          * destruct (offset_onto h w v X') as (p' & ->). rewrite Eq, (F v V p' q) in I' by auto.
            rewrite Ep. f_equal. now apply (Inj' _ I').
    Qed.

    Lemma traced_cycle d : glued d -> loop (r * h) (c * w) d -> hamiltonian r c g (backward d).
    Proof.
      intros Glued L. pose proof (glued_traces d Glued) as Traces.
      assert (All : forall u, visits (backward d) u <-> vertex u).
      { intro u. rewrite visits_In.
        split; [now intros (v & ?%Traces) | exists (ahead u); now apply Traces]. }
      assert (Beside : forall u, vertex u -> In (ahead u) (beside u)) by (intros u U;
        now apply (in_map (plus u)), route).
      split; [split; [|split]|split].
      - destruct (loop_visits L) as (X & V%(visits_on_grid L)%(on_board h w Size)%All). intro E.
        now rewrite E in V.
      - assert (Cell : forall u, vertex u -> exists X, visits d X /\ place X = u).
        { intros u (v & (_ & X & Y & (? & _)%(arc_visits L) & ? & _)%backward_In)%All%visits_In. eauto. }
        intros u v (X & VX & <-)%All%Cell (Y & VY & <-)%All%Cell.
        apply (connected_map place d); [|now apply L].
        intros p q I. destruct (decide (place p = place q)) as [->|]; [constructor|].
        apply connected_link. left. apply backward_In. eauto 8.
      - intros [u v] (U & ->)%Traces. cbn [fst snd]. destruct (Matched u U) as ((A & BA) & B & AB).
        split; auto. split; auto. split; [|split; [now apply All|split]].
        + intros (_ & E)%Traces. destruct (Matched _ A) as ((_ & E') & _). rewrite <- E in E'.
          apply plus_cancel in E'. now apply (route u U).
        + apply heads_In. exists (behind u). now apply Traces.
        + intros [p q] (Vp & ->)%Traces. cbn [fst snd]. destruct (Matched p Vp) as ((_ & E) & _).
          split; congruence.
      - intros [u v] (U & ->)%Traces. destruct (Matched u U) as ((A & BA) & _).
        apply (leads_right C G P); auto.
        split; apply offers_route; auto using tile_routes; eexists; (split; [now apply Way|]);
          [now right|].
        left. now rewrite <- BA at 1.
      - now intros u U%cells_In%All.
    Qed.
  End Choice.

  Lemma cycle_routes t : hamiltonian r c g t -> exists way,
    (forall u, vertex u -> In (way u) (routes (at_ u))) /\ matched way /\ traces way t /\
    forall u, vertex u -> behind way u = prev t u /\ ahead way u = next t u.
  Proof.
    intros (L & Sub & All). setoid_rewrite cells_In in All.
    destruct (choice (fun u p => In p (routes (at_ u)) /\ plus u (comes h w p) = prev t u /\
      plus u (goes h w p) = next t u)
                     [] (cells r c)) as (way & W).
    - intros u U%cells_In. pose proof (next_arc u (All u U)) as N.
      pose proof (prev_arc L u (All u U)) as B.
      destruct (tile_suits C G P u U) as (_ & _ & Offers).
      pose proof (beside_other _ _ (arc_beside L _ _ N)).
      pose proof (beside_other _ _ (arc_beside L _ _ B)).
      apply Sub, Offers, offers_route in N as (q & Q & [E|E]), B as (p & Ip & [E'|E']);
        auto using tile_routes;
        apply pair_equal_spec in E as (? & ?), E' as (? & ?); try congruence.
      destruct (proj2 (tile_routes u U p Ip) q Q) as ((z & Z & Zc & Zg) & _).
      + intro E. apply (prev_not_next L u (All u U)). congruence.
      + exists z. now rewrite Zc, Zg.
    - setoid_rewrite cells_In in W. exists way.
      assert (E : forall u, vertex u -> behind way u = prev t u /\ ahead way u = next t u) by apply W.
      split; [apply W|]. split; [|split; auto].
      + intros u U. destruct (E u U) as (-> & ->).
        pose proof (visits_on_grid L _ (next_visits L u (All u U))) as N.
        pose proof (visits_on_grid L _ (prev_visits L u (All u U))) as B.
        rewrite (proj1 (E _ N)), (proj2 (E _ B)).
        auto 6 using (prev_is L), (next_is L), next_arc, (prev_arc L).
      + intros u v. split; [intro I | intros (U & ->); rewrite (proj2 (E u U)); auto using next_arc].
        pose proof (visits_on_grid L _ (proj1 (arc_visits L _ _ I))) as U.
        now rewrite (proj2 (E u U)), (next_is L _ _ I).
  Qed.

  Theorem forward_tiled t : hamiltonian r c g t ->
    loop (r * h) (c * w) (forward t) /\ tiled (forward t) /\ same_set (backward (forward t)) t.
  Proof.
    intro H. destruct (cycle_routes t H) as (way & W & M & Traces & _).
    pose proof (traces_glued way W M t Traces) as Glued.
    split; [apply (glued_loop way W M _ t); auto; apply H|].
    split; [intros u U; eauto using glued_follows|].
    split; intros [u v]; now rewrite (glued_traces way W M _ Glued u v), (Traces u v).
  Qed.

  Lemma tiled_routes d : loop (r * h) (c * w) d -> tiled d -> exists way,
    (forall u, vertex u -> In (way u) (routes (at_ u))) /\ matched way /\ glued way d.
  Proof.
    intros L Tiled. destruct (choice (fun u p => In p (routes (at_ u)) /\
      follows d u p) [] (cells r c)) as (way & W).
    - intros u U%cells_In. auto.
    - setoid_rewrite cells_In in W. exists way. split; [apply W|]. apply loop_matches; auto; apply W.
  Qed.

  Theorem backward_cycle d : loop (r * h) (c * w) d -> tiled d ->
    hamiltonian r c g (backward d) /\ same_set (forward (backward d)) d.
  Proof.
    intros L (way & W & M & Glued)%tiled_routes; auto. split; [now apply (traced_cycle way)|].
    split; intro a; now rewrite (traces_glued way W M _ (glued_traces way W M d Glued) a), (Glued a).
  Qed.

  Lemma forward_drawing t t' : hamiltonian r c g t -> hamiltonian r c g t' -> same_drawing t t' ->
    forall x y, In (x, y) (forward t) -> linked (forward t') x y.
  Proof.
    intros H H' Same x y.
    destruct (cycle_routes t H) as (way & W & M & Tr & E),
      (cycle_routes t' H') as (way' & W' & M' & Tr' & E').
    unfold linked. rewrite (traces_glued way W M t Tr _), !(traces_glued way' W' M' t' Tr' _).
    intros (u & U & I). destruct H as (L & _ & All), H' as (L' & _).
    pose proof (All u (proj2 (cells_In _ _ _) U)) as V.
    destruct (proj2 (tile_routes u U _ (W u U)) _ (W' u U)) as (_ & Equal & Reverse).
    assert (K : forall v, v = prev t u \/ v = next t u -> v = prev t' u \/ v = next t' u)
      by (intros v At; now apply (linked_cases L'), Same, (linked_cases L)).
    pose proof (prev_not_next L u V) as N. destruct (E u U) as (B & A), (E' u U) as (B' & A').
    rewrite <- B, <- A in K, N. rewrite <- B', <- A' in K.
    destruct (K _ (or_introl eq_refl)) as [X|X], (K _ (or_intror eq_refl)) as [Y|Y]; try congruence;
      apply plus_cancel in X, Y; [left | right]; exists u; split; auto; [now rewrite <- Equal|].
    apply in_map_iff in I as (a & (<- & <-)%pair_equal_spec & I).
    now apply (in_map (both (offset u)) _ (flip a)), Reverse.
  Qed.

  Lemma backward_drawing t t' : hamiltonian r c g t -> hamiltonian r c g t' ->
    same_drawing (forward t) (forward t') -> forall u v, In (u, v) t -> linked t' u v.
  Proof.
    intros (_ & _ & _ & Back)%forward_tiled (_ & _ & Back' & _)%forward_tiled Same u v
      (N & x & y & I & X & Y)%Back%backward_In.
    destruct (proj1 (Same x y) (or_introl I)); [left | right]; apply Back', backward_In; eauto 8.
  Qed.

  Theorem drawings_kept t t' : hamiltonian r c g t -> hamiltonian r c g t' ->
    same_drawing t t' <-> same_drawing (forward t) (forward t').
  Proof.
    assert (Sym : forall s s', same_drawing s s' -> same_drawing s' s) by (intros s s' K x y;
      now rewrite (K x y)).
    intros H H'. split; intros Same x y; split; intros [I|I];
      eauto using linked_sym, forward_drawing, backward_drawing.
  Qed.
End Gluing.
