(* The tests of Closing.v are enough. *)
From Lemmata Require Export Closing Gluing.

Section Closing.
  Context {directed : Prop} {h w : Z} {tiles : list tile} {r c : Z} {g : list edge} (D : description)
    (crossable : edge -> list nat).
  Hypotheses (Size : 0 < h /\ 0 < w) (C : covers directed h w tiles) (G : is_graph directed r c g)
    (P : passable r c g) (T : forall t, In t tiles -> has_routes h w t)
      (Lined : exits_line_up h w tiles)
    (Usable : forall t, In t tiles -> usable_tile D h w t).
  Notation at_ := (tile_at h w tiles r c g).
  Notation b := (laid h w r c at_).
  Notation vertex := (on_grid r c).
  Notation inside := (on_grid h w).
  Notation all := (passings D h w crossable tiles).

  Variables (d : list edge) (way : cell -> list edge).
  Hypotheses (L : loop (r * h) (c * w) d) (Way : forall u, vertex u -> In (way u) (routes (at_ u)))
    (Matched : @matched h w r c way) (Glued : @glued h w r c way d).
  Notation ahead := (@ahead h w way).
  Notation behind := (@behind h w way).

  Let F u (U : vertex u) := glued_follows Size C G P T Lined way Way Matched d u Glued U.
  Let Route u (U : vertex u) := route C G P T way Way u U.
  Let Laid u (U : vertex u) := proj1 (tile_suits C G P u U).

  Definition passing_at u := passing_of D h w crossable (at_ u) (spots D h w (at_ u)) (way u).

  Lemma passing_listed u : vertex u -> In (passing_at u) all.
  Proof.
    intro U. apply in_flat_map. exists (at_ u). split; auto. apply (in_map (passing_of _ _ _ _ _ _)).
    auto.
  Qed.

  Lemma feeds_ahead u v : ahead u = v -> behind v = u -> feeds (passing_at u) (passing_at v).
  Proof.
    unfold feeds, Gluing.ahead, Gluing.behind. cbn [passing_at passing_of to from]. coordinates.
  Qed.

  Definition label_at u := let e := passing_at u in let n := passing_at (ahead u) in
    labelling D h w e (seam (passing_at (behind u)) e) (seam e n) (seam_wall e n).

  Lemma routes_labelled : (forall e, In e all -> labels_close D h w all e = true) ->
    labelled D b d (fun X => label_at (place h w X) (inner h w X)).
  Proof.
    intro Close. set (label X := label_at _ _).
    assert (Local : forall u x, inside x -> label (offset h w u x) = label_at u x).
    { intros u x X. unfold label. now rewrite inner_same, (proj2 (place_inside h w Size u x)). }
    assert (Leads : forall u, vertex u -> let e := passing_at u in let n := passing_at (ahead u) in
      leads_between D h w e (seam (passing_at (behind u)) e) (seam e n) (seam_wall e n) = true).
    { intros u U e n. destruct (Matched u U) as ((A & BA) & B & AB).
      pose proof (fun q I => proj1 (every_true _ _) (proj1 (every_true _ _)
        (Close e (passing_listed u U)) q I)) as K.
      apply K with (x := (seam e n, seam_wall e n)); apply unique_In, in_map_iff;
        eexists; (split; [reflexivity|]); apply select_In;
        (split; [now apply passing_listed | now apply feeds_ahead]). }
    assert (Steps : forall p x y, In (p, x) d -> In (x, y) d -> ~ In (label x) (once D) /\
      (label x < states D)%nat /\
      In (label y) (nth (label x) (step D (reads D b x) (minus x p) (minus y x) (wall b x y)) [])).
    { intros Q X Y I J. destruct (located h w Size r c X
        (visits_on_grid L _ (proj1 (arc_visits L _ _ J)))) as (u & x & -> & U & In_x).
      destruct (offset_onto h w u Q) as (p & ->), (offset_onto h w u Y) as (y & ->).
      apply (F u U) in I, J; auto.
      destruct (leads_between_true _ _ _ _ _ _ _ (Leads u U)) as (_ & Last & Each).
      fold (label_at u) in Last, Each.
      destruct (Each _ I _ J eq_refl) as (Lt & Plain & Step). cbn [fst snd] in *.
      rewrite (Local u x In_x).
      split; auto. split; [lia|]. rewrite (laid_reads D h w r c at_ Size) by auto.
      assert (M : forall x y, minus (offset h w u x) (offset h w u y) = minus x y) by (intros;
        unfold offset; coordinates).
      rewrite !M. unfold moves, heading in Step. cbn [fst snd passing_at passing_of its_spot] in Step.
      destruct (holdsP (inside y)) as [In_y|Out].
      - rewrite walled_spot, plus_difference in Step. now rewrite Local, inner_wall.
      - destruct (route_arc h w Size (Route u U) x y J) as [[]|[(_ & ? & _)|(E & _)]]; try easy.
        destruct (Matched u U) as ((A & BA) & _).
        destruct (leads_between_true _ _ _ _ _ _ _ (Leads _ A)) as (First & _).
        fold (label_at (ahead u)) in First.
        pose proof (handed_on C G P Lined way Way Matched u U) as Hand.
        destruct (Route _ A) as ((_ & _ & In_e) & _).
        rewrite BA in First. revert Last First Step. unfold seam_wall, heading.
        cbn [way_in way_out its_spot passing_at passing_of]. rewrite <- E in *.
        destruct (entry h w _) as [x' y'].
        apply edge_eq in Hand as (Ex & Ey). cbn [both fst snd] in *. intros -> <-.
        rewrite laid_wall, own_wall_offset, Ex, Ey, Local, own_wall_offset, !walled_spot,
          plus_difference by auto.
        now replace (plus y' (opposite (minus y' x'))) with x' by (unfold opposite; coordinates). }
    split; [apply Steps|]. intros x y V _ Once.
    now destruct (Steps _ _ _ (prev_arc L x V) (next_arc x V)).
  Qed.

  Section Conditions.
    Variable u : cell.
    Hypothesis U : vertex u.
    Definition lies p := if holds (vertex (plus u p)) then Some (passing_at (plus u p)) else None.
    Definition known_right (known : list (cell * option (option passing))) :=
      forall p o, In (p, o) known -> o = Some (lies p).

    Lemma sight_in_right known x :
      known_right known -> seen_right (sight_in h w known) D h w r c at_ d u (fun _ => O) x.
    Proof.
      intro K. unfold seen_right, sight_in. change (within h w x) with (holds (inside x)).
      assert (exists p y, (if holds (inside x) then (origin, x) else (place h w x, inner h w x))
        = (p, y) /\ inside y /\ x = offset h w p y)
        as (p & y & -> & Y & ->).
      { destruct (holdsP (inside x)); do 2 eexists; (split; [reflexivity|]);
          rewrite ?offset_origin, ?offset_place; auto using inner_inside. }
      destruct (lookup_cases None known p) as [->%K|(-> & _)]; auto. unfold lies.
      destruct (holdsP (vertex (plus u p))) as [V|]; rewrite !offset_offset, offset_on_board by auto;
        auto.
      cbn [passing_at passing_of its_spot its_sides]. split; auto. split; [now apply laid_written|].
      split; [|split].
      - intro f. cbn [eval]. rewrite memo_grid_same. do 2 f_equal. apply filter_ext. intro s.
        apply holds_iff.
        unfold linked. now rewrite offset_plus, (F _ V _ _ (or_introl Y)), (F _ V _ _ (or_intror Y)).
      - intro s. now rewrite offset_plus, offset_offset, own_wall_offset, walled_spot.
      - intro l. change (same p origin) with (holds (p = origin)).
        destruct (own_region _) as [R|] eqn:M; [|now destruct holds].
        apply (laid_own_region D h w r c at_ Size) in M; auto; [|now apply Usable, Laid]. rewrite M.
        destruct (holdsP (p = origin)) as [->|]; intros [= <-]; [now rewrite plus_origin|].
        rewrite map_map. apply Permutation_refl', map_ext. intro. now rewrite offset_offset.
    Qed.

    Lemma holds_in_sight_right known q x : known_right known -> holds_in_sight h w known q x = true ->
      1 <= amount D b d q (offset h w u x).
    Proof.
      intros K H%Z.leb_le. edestruct (estimated_right (sight_in h w known) (reach h w) D h w r c at_ d u
        (fun _ => O))
        with (q := q) (x := x) as (Least & _); auto using sight_in_right; [|lia]. destruct U.
        unfold reach. nia.
    Qed.

    Lemma lies_right p : In (lies p) (None :: map Some all) /\ may_lie (passing_at u) p (lies p) = true.
    Proof.
      destruct (Matched u U) as ((A & BA) & B & AB). unfold lies.
      destruct (holdsP (vertex (plus u p))) as [V|V].
      - split; [right; now apply in_map, passing_listed|]. apply holds_true.
        cbn [passing_at passing_of to from].
        destruct (Matched _ V) as ((_ & BA') & _ & AB'). split; split; intro E.
        + subst p. now apply (feeds_ahead u (ahead u)).
        + apply (plus_cancel u). rewrite <- AB'. change (ahead (behind (plus u p)) = ahead u). f_equal.
          revert E. unfold Gluing.behind. coordinates.
        + subst p. generalize (feeds_ahead _ _ AB eq_refl). unfold feeds, Gluing.behind.
          cbn [passing_at passing_of to from]. coordinates.
        + apply (plus_cancel u). rewrite <- BA'. change (behind (ahead (plus u p)) = behind u). f_equal.
          revert E. unfold Gluing.ahead. coordinates.
      - split; [now left|]. apply holds_true. now split; intros ->.
    Qed.

    Lemma always_right q x : always_holds h w all (passing_at u) q x = true ->
      1 <= amount D b d q (offset h w u x).
    Proof.
      unfold always_holds. set (known := [_]).
      assert (K : known_right known).
      { intros p o [[= <- <-]|[]]. unfold lies. now rewrite plus_origin, (proj2 (holds_true _) U). }
      destruct holds_in_sight eqn:Plain; [eauto using holds_in_sight_right|]. clear Plain.
      revert K. generalize known.
      induction (select _ _) as [|p places IH]; [easy|]. intros k K H. cbn [holds_beside_all] in H.
      destruct (lies_right p) as (I & May). apply (proj1 (every_true _ _) H) in I. rewrite May in I.
      cbv zeta in I.
      assert (known_right ((p, Some (lies p)) :: k)) by (intros ? ? [[= <- <-]|]; auto).
      destruct holds_in_sight eqn:Plain in I; eauto using holds_in_sight_right.
    Qed.
  End Conditions.

  Lemma routes_meet_conditions :
    (forall e x, In e all -> In x (cells h w) -> conditions_hold D h w all e x = true) ->
      meets_conditions D b d.
  Proof.
    intros H X (u & x & -> & U & Inside)%cells_In%(located h w Size) q.
    rewrite (laid_written D), (laid_reads D h w r c at_ Size) by auto. intro Q.
    apply always_right; auto.
    revert q Q. apply every_true, (H (passing_at u)); [now apply passing_listed | now apply cells_In].
  Qed.
End Closing.
