(* A labelled solution, seen from one place, solves the constraints of the tile there. *)
From Lemmata Require Export Local.

Section Solution.
  Variables (D : description) (h w r c : Z) (tiles : list tile) (at_ : cell -> tile) (d : list edge)
    (label : cell -> nat).
  Notation b := (laid h w r c at_).
  Notation inside := (on_grid h w).
  Hypotheses (Size : 0 < h /\ 0 < w) (Usable : forall t, In t tiles -> usable_tile D h w t)
    (Laid : forall u, on_grid r c u -> In (at_ u) tiles)
    (L : loop (r * h) (c * w) d) (Meets : meets_conditions D b d) (Labelled : labelled D b d label).

  Definition arc_value (a : edge) := if holds (In a d) then S (label (snd a)) else O.
  Definition piece_at X : edge := (minus (prev d X) X, minus (next d X) X).

  Lemma arc_value_cases a : In a d /\ arc_value a = S (label (snd a)) /\
    (label (snd a) < states D)%nat \/ ~ In a d /\ arc_value a = O.
  Proof.
    unfold arc_value. destruct (holdsP (In a d)) as [I|]; auto. left. repeat split; auto.
    destruct a as [X Y].
    apply (proj1 Labelled X Y _ I (next_arc Y (proj2 (arc_visits L _ _ I)))).
  Qed.

  Lemma piece_cases X : ~ visits d X /\ piece_at X = (origin, origin) \/
    exists p q, piece_at X = (p, q) /\ In p sides /\ In q sides /\ p <> q /\ In (plus X p, X) d /\
      In (X, plus X q) d.
  Proof.
    destruct (decide (visits d X)) as [V|V]; [right | left; split; auto].
    - do 2 eexists. split; [reflexivity|]. rewrite !plus_difference.
      pose proof (prev_arc L X V) as P. pose proof (next_arc X V) as N. repeat split; auto;
        generalize (arc_beside L _ _ P) (arc_beside L _ _ N) (prev_not_next L X V); coordinates.
    - unfold piece_at, prev, next. destruct (lookup_cases X d X) as [[]%(arc_visits L)|(-> & _)];
        [easy|].
      destruct (lookup_cases X (map flip d) X)
        as [([] & [= -> <-] & []%(arc_visits L))%in_map_iff|(-> & _)]; [easy | coordinates].
  Qed.

  Lemma crossed_piece X : crossed d X = sides_of (piece_at X).
  Proof.
    apply filter_ext_in. intros s S. apply holds_iff. rewrite (linked_cases L).
    destruct (piece_cases X) as [(V & ->)|(p & q & _ & _ & _ & _ & _ & (V & _)%(arc_visits L))].
    - split; [tauto | revert S; coordinates].
    - enough (plus X s = prev d X \/ plus X s = next d X <-> s = fst (piece_at X) \/
        s = snd (piece_at X)) by tauto.
      unfold piece_at. cbn [fst snd]. coordinates.
  Qed.

  Lemma crossing_wall X Y :
    In (X, Y) d -> wall b X Y = true -> has (after_wall D h w tiles) (S (label Y)).
  Proof.
    intros I W. pose proof (proj1 (arc_visits L _ _ I)) as V. pose proof (prev_arc L X V) as P.
    destruct (proj1 Labelled _ _ _ P I) as (_ & Step). rewrite W in Step.
    destruct (located h w Size r c X (visits_on_grid L X V)) as (v & x & E & Vv & Inside).
    pose proof (Usable _ (Laid v Vv)) as Us. unfold after_wall. apply has_union. exists (reads D b X).
    split.
    { apply unique_In, in_flat_map. exists (at_ v). split; auto.
      rewrite E, (laid_reads D h w r c at_ Size) by auto.
      apply unique_In, (in_map (fun x => read (spots D h w (at_ v) x))), (order_In h w); auto. apply Us. }
    apply has_union. exists (minus X (prev d X)).
    split; [generalize (arc_beside L _ _ P); coordinates|].
    apply has_union. exists (minus Y X). split; [generalize (arc_beside L _ _ I); coordinates|].
    apply has_union. edestruct nth_in_or_default as [J|J]; [|rewrite J in Step; destruct Step].
    eexists. split; [exact J|]. apply has_labels. eauto.
  Qed.

  Variable u : cell.
  Notation t := (at_ u).
  Notation there := (offset h w u).
  Notation keys := (keys h w t).
  Notation var := (variable h w t).

  Definition key_value (k : edge) :=
    if holds (fst k = snd k) then position (piece_at (there (fst k))) (pieces w t) else arc_value
      (both there k).
  Definition value v :=
    match find (fun k => Pos.eqb v (var k)) keys with Some k => key_value k | None => O end.

  Hypothesis U : on_grid r c u.
  Let Us : usable_tile D h w t := Usable _ (Laid u U).
  Let Drawn : well_drawn h w t := proj1 Us.

  Lemma value_key k : In k keys -> value (var k) = key_value k.
  Proof.
    intro K. unfold value. destruct find as [j|] eqn:F.
    - apply find_some in F as (J & E%Pos.eqb_eq). now apply variable_injective in E as ->.
    - apply (find_none _ _ F) in K. now rewrite Pos.eqb_refl in K.
  Qed.

  Lemma value_piece x : inside x -> value (var (x, x)) = position (piece_at (there x)) (pieces w t).
  Proof.
    intro X. rewrite value_key by (apply keys_In; auto). unfold key_value.
    now rewrite (proj2 (holds_true _)).
  Qed.

  Lemma value_arc k : In k keys -> fst k <> snd k -> value (var k) = arc_value (both there k).
  Proof.
    intros K N. rewrite value_key by auto. unfold key_value. now destruct (holdsP (fst k = snd k)).
  Qed.

  Lemma value_side x s : inside x -> In s (frame w t) ->
    (In (x, plus x s) keys /\ value (var (x, plus x s)) = arc_value (there x, plus (there x) s)) /\
    In (plus x s, x) keys /\ value (var (plus x s, x)) = arc_value (plus (there x) s, there x).
  Proof.
    intros X S%(frame_In h w)%(in_map (plus x)); auto. rewrite offset_plus.
    pose proof (beside_sym _ _ S).
    assert (In (x, plus x s) keys /\ In (plus x s, x) keys) as (? & ?) by (rewrite !keys_In; auto).
    rewrite !value_arc; auto using beside_other.
  Qed.

  Lemma piece_listed X : In (piece_at X) (pieces w t).
  Proof.
    destruct (piece_cases X) as [(_ & ->)|(p & q & -> & P & Q & N & _)]; [now left | right].
    apply select_In. now rewrite in_prod_iff, !(frame_In h w).
  Qed.

  Lemma value_labels k l : In k keys -> fst k <> snd k ->
    eval value (Has (var k) (labels l)) = Z.b2z (holds (In (both there k) d /\
      In (label (there (snd k))) l)).
  Proof.
    intros K N. cbn [eval]. f_equal. apply eq_true_iff_eq. rewrite holds_true.
    etransitivity; [apply has_labels|].
    rewrite value_arc by auto. destruct (arc_value_cases (both there k)) as [(I & -> & _)|(I & ->)];
      cbn [both snd].
    - split; [now intros (q & [= <-] & Q) | intros []; eauto].
    - split; [now intros (q & ? & _) | tauto].
  Qed.

  Lemma initial_fits : fits value (domains_of (initial D h w (after_wall D h w tiles) t)).
  Proof.
    intro v. unfold value, initial. generalize (incl_refl keys). generalize keys at 1 3 4. intro l.
    induction l as [|[x y] l IH]; [intros _; unfold get; simpl; rewrite PositiveMap.gempty;
      now apply has_1|].
    intros (K & Rest)%incl_cons_inv. cbn [map domains_of fold_right find fst snd]. rewrite get_put.
    destruct Pos.eqb; [|now apply IH]. unfold key_value. cbn [fst snd]. destruct (holdsP (x = y)).
    { apply has_mask_of. now rewrite nth_position by apply piece_listed. }
    apply has_or. destruct (arc_value_cases (both there (x, y))) as [(I & -> & Q)|(_ & ->)];
      [right | left; now apply has_1].
    assert (has (any_label D) (S (label (there y)))) by (apply has_labels; eexists; rewrite in_seq;
      split; [reflexivity | simpl in Q; lia]).
    destruct (holdsP (~ inside x /\ linked (walls t) y x)) as [(X & W)|]; auto. apply has_and.
    split; auto.
    apply (crossing_wall _ _ I). apply keys_In in K; auto. cbn [fst snd].
    rewrite laid_wall, (own_wall_offset h w at_ Size u y) by tauto. apply orb_true_iff. right.
    now apply holds_true.
  Qed.

  Lemma junction_joined x : inside x -> joined value (junction_at D h w t var (spots D h w t x) x).
  Proof.
    intro X. set (j := junction_at _ _ _ _ _ _ _). eexists.
    split; [apply in_map, (piece_listed (there x))|].
    assert (Rest : forall v, In v (ins j ++ outs j) -> value v <> O -> exists s, In s sides /\
      (v = var (plus x s, x) /\ In (plus (there x) s, there x) d \/ v = var (x, plus x s) /\
        In (there x, plus (there x) s) d)).
    { intros v [(s & <- & S)%in_map_iff|(s & <- & S)%in_map_iff]%in_app_or; rewrite memo_same; intro N;
        exists s;
        (split; [now apply (frame_In h w t)|]); destruct (value_side x s X S) as ((_ & E) & _ & F);
        [left; rewrite F in N | right; rewrite E in N]; split; auto;
          edestruct arc_value_cases as [[]|[]]; eauto; easy. }
    split; [now apply value_piece|]. cbn [enter leave table]. rewrite !memo_same.
    destruct (piece_cases (there x)) as [(V & E)|(p & q & E & P & Q & N & I & J)]; rewrite E;
      cbn [fst snd]; split.
    - rewrite plus_origin, value_piece, E by auto. now apply has_1.
    - intros v I _ _. destruct (Nat.eq_dec (value v) 0) as [|N]; auto.
      now destruct (Rest v I N) as (s & _ & [(_ & []%(arc_visits L))|(_ & []%(arc_visits L))]).
    - destruct (holdsP (p = origin)) as [O|_]; [exfalso; revert P O; coordinates|].
      destruct (value_side x p X) as (_ & _ & ->); [now apply (frame_In h w)|].
      destruct (value_side x q X) as ((_ & ->) & _); [now apply (frame_In h w)|].
      unfold arc_value. rewrite (proj2 (holds_true _) I), (proj2 (holds_true _) J). cbn [nth snd].
      destruct (proj1 Labelled _ _ _ I J) as (Lt & Step).
      match goal with |- has (nth ?k (map ?f ?l) _) _ => rewrite (nth_indep _ _ (f O)), (map_nth f),
        seq_nth
        by (now rewrite ?length_map, ?length_seq) end.
      rewrite minus_start, (laid_reads D h w r c at_ Size) in Step by auto.
      replace (minus _ (plus _ p)) with (opposite p) in Step by (unfold opposite; coordinates).
      apply has_union. eexists. split; [|apply has_labels; eauto]. apply in_map.
      rewrite walled_spot, offset_plus.
      destruct (holdsP (inside (plus x q))).
      + rewrite inner_wall by auto. destruct tile_wall; now left.
      + rewrite laid_wall, own_wall_offset by auto. destruct tile_wall, own_wall; simpl; auto.
    - intros v K A B. destruct (Nat.eq_dec (value v) 0) as [|Used]; auto.
      destruct (Rest v K Used) as (s & _ & [(-> & M)|(-> & M)]); [destruct A | destruct B].
      + now rewrite (plus_cancel _ _ _ (proj2 (arc_injective L _ _ _ _ M I) eq_refl)).
      + now rewrite (plus_cancel _ _ _ (proj1 (arc_injective L _ _ _ _ M J) eq_refl)).
  Qed.

  Lemma sight_right x : seen_right (sight_of h w t var (spots D h w t)) D h w r c at_ d u value x.
  Proof.
    unfold seen_right, sight_of. change (within h w x) with (holds (inside x)).
    destruct (holdsP (inside x)) as [X|]; auto. rewrite memo_grid_same.
    split; [now apply offset_on_board|]. split; [now apply laid_written|]. split; [|split].
    - intro f. rewrite crossed_piece.
      pose proof (in_map f _ _ (in_map sides_of _ _ (piece_listed (there x)))) as I.
      destruct (every _ _) eqn:All; [now rewrite (proj1 (every_true _ _) All _ I)|].
      destruct (every negb _) eqn:None; [now apply (proj1 (every_true _ _) None), negb_true_iff in
        I as ->|].
      cbn [eval]. f_equal. apply eq_true_iff_eq. etransitivity; [apply has_mask_of|].
      now rewrite value_piece, map_map, nth_position by auto using piece_listed.
    - intro s. now rewrite own_wall_offset, walled_spot.
    - intro l. now apply laid_own_region.
  Qed.

  Lemma reach_enough : (reach h w <= Z.to_nat (r * h + c * w))%nat.
  Proof. destruct U. unfold reach. nia. Qed.

  Lemma ports_count (P : cell -> cell -> Prop) {DP : forall x y, Dec (P x y)} (Q : edge -> Prop)
    {DQ : forall k, Dec (Q k)} :
    (forall x y, P (there x) (there y) <-> Q (x, y) /\ (inside x \/ inside y)) -> (forall x, inside x ->
      ~ Q (x, x)) ->
    eval value (add_up (fun k => Has (var k) (any_label D)) (unique (select Q keys))) =
    count (fun a => P (fst a) (snd a)) (unique d).
  Proof.
    intros PQ Arcs. rewrite eval_add_up, (sum_count (fun k => In (both there k) d)).
    - unfold count. rewrite <- (length_map (both there)). f_equal.
      apply Permutation_length, NoDup_Permutation.
      + apply NoDup_map_on; [|apply select_NoDup, unique_NoDup]. intros j k _ _. rewrite !edge_eq.
        cbn [both fst snd].
        now rewrite !offset_cancel.
      + apply select_NoDup, unique_NoDup.
      + intros [X Y]. destruct (offset_onto h w u X) as (x & ->), (offset_onto h w u Y) as (y & ->).
        rewrite offsets_In, !select_In, !unique_In, select_In, keys_In by auto. unfold both.
        cbn [fst snd]. rewrite PQ.
        pose proof (arc_beside L (there x) (there y)) as B. rewrite offset_beside in B. tauto.
    - intros [x y] (K & H)%in_unique%select_In. unfold any_label. rewrite value_labels; auto.
      + f_equal. apply holds_iff. rewrite in_seq. destruct (arc_value_cases (both there (x, y)));
          simpl in *; intuition lia.
      + cbn [fst snd]. intros <-. apply keys_In in K; auto. apply (Arcs x); tauto.
  Qed.

  Lemma terms_met e : In e (terms (constraints D h w t)) -> 0 <= eval value e.
  Proof.
    assert (Even : eval value (add_up (fun k => Has (var k) (any_label D)) (ports_in h w t)) =
                   eval value (add_up (fun k => Has (var k) (any_label D)) (ports_out h w t))).
    { unfold ports_in, ports_out.
      rewrite (ports_count (fun X Y => ~ place h w X = u /\ place h w Y = u)),
        (ports_count (fun X Y => place h w X = u /\ ~ place h w Y = u));
        [etransitivity; [|etransitivity; [apply (balanced L (fun X => place h w X = u))|]];
          now apply count_iff|..];
        intros; rewrite ?place_inside by auto; cbn [fst snd]; tauto. }
    intros [<-|[<-|[I|I]%in_app_or]]; try (rewrite ?eval_neg, eval_add, eval_neg; lia).
    - destruct (once D) as [|q l] eqn:E; [easy|]. destruct I as [<-|[]].
      rewrite <- E, eval_add, eval_neg, eval_add_up.
      set (P k := In (both there k) d /\ In (label (there (snd k))) (once D)).
      rewrite (sum_count P) by (intros k (K & N)%in_unique%select_In; now apply value_labels).
      set (arcs := unique _). cbn [eval]. destruct (Z_lt_le_dec (count P arcs) 2) as [|Two]; [lia|].
      destruct (count_other P _ (origin, origin) (unique_NoDup _) Two) as (j & _ & (J & J') & _).
      destruct (count_other P _ j (unique_NoDup _) Two) as (k & _ & (K & K') & []).
      pose proof (proj2 Labelled _ _ (proj2 (arc_visits L _ _ K)) (proj2 (arc_visits L _ _ J)) K' J') as
        Y.
      pose proof (proj2 (arc_injective L _ _ _ _ K J) Y) as X. rewrite offset_cancel in X, Y.
      now apply edge_eq.
    - apply (Permutation_in _ (sorted_same _)), in_unique, in_map_iff in I as (f & <- & I).
      rewrite eval_normal.
      apply in_unique, select_In in I. destruct I as (I & _).
      apply in_flat_map in I as (x & X%(order_In h w t x Drawn) & (q & <- & Q)%in_map_iff).
      rewrite <- (laid_written D h w r c at_), <- (laid_reads D h w r c at_) in Q by auto.
      apply Meets in Q; [|now apply cells_In, offset_on_board].
      destruct (estimated_right _ _ D h w r c at_ d u value sight_right L reach_enough q x) as
        (_ & Open & Most).
      unfold demand. repeat rewrite ?eval_add, ?eval_at_least. cbn [eval].
      destruct (Z.leb_spec 1 (eval value (most (estimated (sight_of h w t var (spots D h w t))
        (reach h w) q x))));
        cbn [Z.b2z]; match goal with |- context [?x <=? ?y] => destruct (Z.leb_spec x y) end; simpl;
          lia.
  Qed.

  Lemma idle_piece x : inside x -> ~ visits d (there x) -> value (var (x, x)) = O.
  Proof.
    intros X V. rewrite value_piece by auto.
    now destruct (piece_cases (there x)) as [(_ & ->)|(p & q & _ & _ & _ & _ & _ & []%(arc_visits L))].
  Qed.

  Theorem solution_solves : (exists X, visits d X /\ place h w X <> u) ->
    solves value (constraints D h w t).
  Proof.
    intros (Far & VF & Away). split; [|split; [exact terms_met|]].
    { intros j (x & <- & X%(order_In h w))%in_map_iff; auto using junction_joined. }
    intros js Sub Shut. set (P X :=
      exists x, In x (order t) /\ X = there x /\ In (var (x, x)) (map piece js)).
    assert (Member : forall j, In j js -> exists x, inside x /\
      j = junction_at D h w t var (spots D h w t x) x /\ P (there x)).
    { intros j J. pose proof (Sub j J) as (x & <- & X)%in_map_iff. exists x.
      split; [now apply (order_In h w t)|].
      split; auto. exists x. repeat split; auto. apply (in_map piece _ _ J). }
    intros j (x & X & -> & Px)%Member. apply idle_piece; auto. intro V.
    assert (P Far) as (y & Y%(order_In h w) & -> & _); auto; [|now apply Away, place_inside].
    revert Px. apply (never_entered L P); auto.
    intros Y Z I (z & Zi%(order_In h w) & -> & (j & E & J)%in_map_iff); auto.
    destruct (Member j J) as (z' & Z' & -> & _).
    apply variable_injective in E as [= ->]; try (apply keys_In; auto).
    pose proof (beside_sym _ _ (arc_beside L _ _ I)) as (s & <- & S%(frame_In h w t))%in_map_iff; auto.
    destruct (value_side z s Zi S) as (_ & K & Val).
    destruct (Shut _ (var (plus z s, z)) J) as (i & (y & Y & ->
      & Py)%Member & (s' & E & S')%in_map_iff).
    - apply in_map_iff. exists s. now rewrite memo_same.
    - rewrite Val. now destruct (arc_value_cases (plus (there z) s, there z)) as [(_ & -> & _)|[]].
    - rewrite memo_same in E. apply variable_injective, edge_eq in E as (E & _); auto;
        [|now apply value_side].
      cbn [fst] in E. now rewrite offset_plus, <- E.
  Qed.
End Solution.
