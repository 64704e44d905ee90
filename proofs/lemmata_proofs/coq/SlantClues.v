(* The drawings that meet the clues are the subgraphs in which every vertex has degree 2.

   A drawing is continued beyond the board with the pattern, so the board's edge is no special case. *)
From Lemmata Require Export SlantDrawings SlantWires.
From Lemmata Require Import SlantProofs.

Definition state cycle := among (uncut cycle ++ exits).
Notation base := (drawn (among exits)).

Lemma forward_draw r c cycle : forward r c cycle = draw (12 * r - 8) (12 * c - 8) (drawn (state cycle)).
Proof. reflexivity. Qed.

Lemma uncut_In g w : In w (uncut g) <-> In w g /\ w <> cut.
Proof. unfold uncut. now rewrite select_In. Qed.

Lemma state_true cycle w : state cycle w = true <-> In w cycle /\ w <> cut \/ In w exits.
Proof. unfold state, among. now rewrite holds_true, in_app_iff, uncut_In. Qed.

Lemma touching_draw rows cols f p : touching (draw rows cols f) p = total (hit f) (cells_at rows cols p).
Proof.
  unfold touching, cells_at. rewrite count_total, total_select. apply total_ext. intros [x s] _.
  unfold hit, towards. cbn [fst snd]. change (same (f x) s) with (holds (f x = s)).
  pose proof (draw_In rows cols f x s).
  repeat case_holds; tauto.
Qed.

Section Graph.
  Variables (r c : Z) (g : list edge).
  Hypothesis Sub : subgraph r c g.
  Notation rows := (12 * r - 8).
  Notation cols := (12 * c - 8).

  Lemma wire_on_board x w : wire_at x = Some w -> In w g -> on_grid rows cols x.
  Proof. intros (_ & B)%wire_beside (U & V & _)%Sub. unfold on_grid in *. lia. Qed.

  Lemma exit_outside w : In w exits -> ~ In w g.
  Proof. intros [<-|[<-|[]]] ((U & _) & _)%Sub; simpl in U; lia. Qed.

  Lemma cut_needed : 2 <= degree g (0, 0) -> In cut g.
  Proof.
    unfold degree. rewrite count_total. cbn [around axes flat_map app total].
    change (after Horizontal (0, 0)) with cut.
    assert (B : forall a, ~ In (before a (0, 0)) g) by (intros [] (U & _)%Sub; red in U; simpl in U; lia).
    pose proof (B Horizontal). pose proof (B Vertical). repeat case_holds; cbn [Z.b2z]; try tauto; lia.
  Qed.

  (* The exits make up for the cut. *)
  Lemma state_degree u : In cut g -> on_grid r c u -> total (fun w => Z.b2z (state g w)) (around u) = degree g u.
  Proof.
    intros Cut U. set (is a (w : edge) := Z.b2z (holds (w = a))).
    assert (E : total (fun w => Z.b2z (state g w) + is cut w) (around u) =
      total (fun w => Z.b2z (holds (In w g)) + is ((-1, 0), (0, 0)) w + is ((-1, 1), (0, 1)) w) (around u)).
    { apply total_ext. intros w _. pose proof (exit_outside w) as X. pose proof (state_true g w) as S.
      unfold is, exits in *. cbn [In] in X, S. destruct (state g w); repeat case_holds; trivial; exfalso;
        try subst w; unfold cut in *; intuition congruence. }
    rewrite !total_add in E. unfold is in E. rewrite !total_one in E by apply around_NoDup.
    assert (Up : forall j, In ((-1, j), (0, j)) (around u) <-> (0, j) = u).
    { intro j. destruct u, U. cbn [around axes flat_map app In]. coordinates. rewrite !pair_equal_spec. lia. }
    rewrite (holds_iff _ _ (Up 0)), (holds_iff _ _ (Up 1)), (holds_iff _ _ (around_touches _ _ _ _ u Sub Cut)) in E.
    unfold degree. rewrite count_total. revert E. cbn [cut fst snd].
    destruct (holdsP ((0, 0) = u \/ (0, 1) = u)), (holdsP ((0, 0) = u)), (holdsP ((0, 1) = u));
      cbn [Z.b2z]; try congruence; try tauto; lia.
  Qed.

  Definition framed f := forall x, ~ on_grid rows cols x -> f x = base x.

  Lemma meets_plane f : framed f -> (meets (clues r c g) (draw rows cols f) <->
    (forall u, In u (cells r c) -> deg f (vertex u) = 2) /\
    forall p, (forall w, In w (uncut g) -> ~ alters w p) -> deg f p = deg base p).
  Proof.
    intro F. assert (V : forall u, In u (cells r c) -> touching (draw rows cols f) (vertex u) = deg f (vertex u)).
    { intros u U%cells_In. unfold cells_at. rewrite touching_draw. unfold cells_at. rewrite total_select.
      apply total_ext.
      intros k [<-|[<-|[<-|[<-|[]]]]]; case_holds; trivial; unfold on_grid in *; cbn [fst snd] in *; lia. }
    assert (D : forall p, touching (draw rows cols f) p + deg base p =
      count (touches exits) (cells_at rows cols p) + deg f p).
    { intro p. rewrite touching_draw, count_touches. unfold cells_at, deg. rewrite !total_select, <- !total_add.
      apply total_ext. intros k _. case_holds; [lia|]. unfold hit. now rewrite F. }
    unfold meets, clues. cbv zeta. setoid_rewrite in_app_iff. setoid_rewrite in_map_iff.
    setoid_rewrite (select_In _ (points rows cols)). split.
    - intro M. split; [intros u U; rewrite <- V by auto; apply (M (vertex u, 2)); eauto|].
      intros p A. destruct (holdsP (In p (points rows cols))) as [P|P].
      + specialize (D p). erewrite (M (p, _)) in D by eauto 6. cbn [snd] in D. lia.
      + apply deg_ext. intros k K. apply F. rewrite points_In in P. destruct p. unfold on_grid.
        destruct K as [<-|[<-|[<-|[<-|[]]]]]; cbn [fst snd] in *; lia.
    - intros (Two & Kept) k [(u & <- & U)|(p & <- & _ & A)]; cbn [fst snd]; [rewrite V; auto|].
      specialize (D p). rewrite Kept in D; [lia|]. intros w W H. exact (A w (alters_round _ _ H) W H).
  Qed.

  Lemma state_held cycle w : incl cycle g -> ~ In w (uncut g) -> state cycle w = among exits w.
  Proof. intros I N. apply holds_iff. rewrite in_app_iff. rewrite uncut_In in *. specialize (I w). tauto. Qed.

  Definition continued d x :=
    if holds (on_grid rows cols x) then if holds (In (diagonal x Rising) d) then Rising else Falling else base x.

  Lemma draw_continued d : solution rows cols d -> same_set d (draw rows cols (continued d)).
  Proof.
    intros (P & F & _). assert (H : forall x s, In x (cells rows cols) ->
      (In (diagonal x s) d <-> continued d x = s)).
    { intros x s X. pose proof (F x X) as E. pose proof (proj2 P x X). red in E. apply cells_In in X.
      unfold continued. repeat case_holds; destruct s; intuition congruence. }
    split.
    - intros e E. destruct (is_diagonal _ _ _ P e E) as (x & s & -> & X). apply draw_In.
      now rewrite <- cells_In, <- H.
    - intros e (x & <- & X)%in_map_iff. now apply H.
  Qed.

  Lemma backward_In d w : In w (backward g d) <-> In w g /\ (w = cut \/ In (towards (stub w)) d).
  Proof. unfold backward. now rewrite select_In. Qed.

  Lemma stub_draw f w : In w g -> (In (towards (stub w)) (draw rows cols f) <-> read_off f w = true).
  Proof.
    intro W. unfold towards, read_off. rewrite draw_In, same_right.
    destruct (subgraph_edge _ _ _ _ Sub W) as (a & u & -> & _).
    pose proof (wire_on_board _ _ (stub_wire a u) W). tauto.
  Qed.

  Theorem backward_forward cycle : incl cycle g -> In cut cycle -> same_set (backward g (forward r c cycle)) cycle.
  Proof.
    intros I Cut. enough (H : forall w, In w (backward g (forward r c cycle)) <-> In w cycle)
      by (split; intro; apply H).
    intro w. rewrite backward_In, forward_draw. destruct (holdsP (In w g)) as [W|]; [|specialize (I w); tauto].
    rewrite stub_draw by auto. pose proof (exit_outside w).
    destruct (subgraph_edge _ _ _ _ Sub W) as (a & u & -> & _).
    unfold read_off. rewrite stub_drawn, state_true.
    destruct (holdsP (after a u = cut)) as [E|]; [rewrite E in *|]; tauto.
  Qed.

  Theorem forward_backward d : solves rows cols (clues r c g) d -> same_set (forward r c (backward g d)) d.
  Proof.
    intros (S%draw_continued & M). set (f := continued d) in *.
    apply (meets_same _ _ _ S), meets_plane in M as (_ & Kept).
    2:{ intros x X. unfold f, continued. now case_holds. }
    assert (Whole : forall x, f x = drawn (read_off f) x).
    { apply wires_turn_whole. intros p Q. rewrite Kept; [apply Q|]. intros w _. rewrite alters_gain. unfold gain.
      rewrite (Q _ (among [])). lia. }
    enough (E : forall x, drawn (state (backward g d)) x = f x).
    { rewrite forward_draw. unfold draw in *. rewrite (map_ext _ (fun x => diagonal x (f x))) by congruence.
      split; apply S. }
    intro x. rewrite Whole. apply drawn_ext. intros w ((a & _ & E) & _)%wire_beside.
    destruct (holdsP (In w (uncut g))) as [(W & N)%uncut_In|N].
    - apply eq_iff_eq_true. rewrite state_true, backward_In, <- stub_draw by auto. pose proof (exit_outside w).
      pose proof (proj1 S (towards (stub w))). pose proof (proj2 S (towards (stub w))). tauto.
    - rewrite state_held by (auto; intro; rewrite backward_In; tauto).
      destruct (held a (fst w)) as (p & H). rewrite <- E in H. apply Z.b2z_inj.
      enough (D : deg f p = deg base p)
        by (rewrite (deg_ext f _ p (fun k _ => Whole (fst k))), H, (H (among exits)) in D; lia).
      apply Kept. intros v V. rewrite alters_gain. unfold gain. rewrite (H (among [v])). unfold among at 2.
      destruct (holdsP (In w [v])) as [[<-|[]]|]; [easy | cbn [Z.b2z]; lia].
  Qed.
End Graph.

Lemma subgraph_incl r c g h : subgraph r c g -> incl h g -> subgraph r c h.
Proof. intros S I e E. auto. Qed.

Theorem forward_meets r c g cycle : subgraph r c g -> incl cycle g -> In cut cycle ->
  (meets (clues r c g) (forward r c cycle) <-> forall u, In u (cells r c) -> degree cycle u = 2).
Proof.
  intros Sub I Cut. assert (V : forall u, In u (cells r c) -> deg (drawn (state cycle)) (vertex u) = degree cycle u).
  { intros u U%cells_In. rewrite deg_vertex. eauto using state_degree, subgraph_incl. }
  rewrite forward_draw, meets_plane; trivial.
  - split; [intros (H & _) u U; rewrite <- V; auto|]. intro H. split; [intros u U; rewrite V; auto|].
    intros p A. apply deg_unaltered. intros w _ W. apply (state_held g); auto. now intros F%A.
  - intros x X. apply drawn_ext. intros w W. apply (state_held g); auto.
    intros (G & _)%uncut_In. eauto using wire_on_board.
Qed.
