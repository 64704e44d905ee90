(* Lemma 2.6. The rule of the ice forces a solution to be a union of whole tracks; and a union of
   tracks is a solution just when its edges form a Hamiltonian cycle. *)
From Lemmata Require Import IceWalkLines.

Lemma level_after a x b y : (level (after a x) <-> level (after b y)) <-> a = b.
Proof. unfold level. destruct a, b; simpl; intuition (try congruence; lia). Qed.

Lemma joins_In b d s t : In (s, t) (joins b d) <-> (In s d /\ In t d) /\ continues b s t.
Proof. unfold joins. now rewrite select_In, in_prod_iff. Qed.

Lemma upward_ind (Q : cell -> Prop) (size : cell -> Z) :
  (forall x, (forall y, 0 <= size y < size x -> Q y) -> Q x) -> forall x, Q x.
Proof.
  intros Step x. induction x as [x IH] using (induction_ltof1 _ (fun x => Z.to_nat (size x))).
  apply Step. intros y Y. apply IH. unfold ltof. lia.
Qed.

Section Tracks.
  Context {L : layout} {gap r c : Z} {g : list edge}.
  Hypotheses (Sound : sound L gap r c) (Gap : 2 <= gap) (G : subgraph r c g).
  Notation vertex := (on_grid r c).
  Notation P := (place L r c g).
  Notation B := (puzzle L r c g).
  Notation icy x := (~ In x (dry B)).
  Let edge_line := edge_line Sound Gap G.
  Let on_track := on_track Sound Gap G.

  (* The segment [after a x] belongs to the track of the edge [after a u]. *)
  Definition on a u x :=
    across a x = across a (P u) /\ along a (P u) <= along a x < along a (P (move a 1 u)).

  Lemma place_dry u : vertex u -> In (P u) (dry B).
  Proof. intro. apply dry_In. eauto. Qed.

  Lemma track_In a u s : In (after a u) g ->
    (In s (track L r c g (after a u)) <-> exists x, s = after a x /\ on a u x).
  Proof.
    intros (_ & _ & Line & _)%edge_line. unfold track, straight, on. cbn [after fst snd].
    rewrite in_flat_map. setoid_rewrite in_map_iff. setoid_rewrite range_In. split.
    - intros (b & _ & k & <- & K).
      assert (b = a) as -> by (destruct a, b; auto; cbn [along across] in *; lia).
      eexists. split; [reflexivity|]. moves. lia.
    - intros (x & -> & X). exists a. split; auto. exists (along a x - along a (P u)).
      rewrite <- reach; split || idtac; auto; lia.
  Qed.

  Lemma on_first a u : In (after a u) g -> on a u (P u).
  Proof. intros ?%edge_line. unfold on. lia. Qed.

  Lemma on_last a u : In (after a u) g -> on a u (move a (-1) (P (move a 1 u))).
  Proof. intros ?%edge_line. unfold on. moves. lia. Qed.

  Lemma on_ice a u x : In (after a u) g -> icy x -> (on a u (move a (-1) x) <-> on a u x).
  Proof.
    intros (U & U' & Line & _)%edge_line Ice.
    assert (N : forall w, vertex w -> across a x = across a (P w) -> along a x <> along a (P w)).
    { intros w W ? ?. rewrite (same_cell a x (P w)) in Ice; auto using place_dry. }
    generalize (N _ U) (N _ U'). unfold on. moves. lia.
  Qed.

  Lemma on_end a u x w : In (after a u) g -> on a u x -> vertex w ->
    (x = P w -> w = u) /\ (move a 1 x = P w -> w = move a 1 u).
  Proof.
    intros I On W. pose proof (on_track a u w I W) as T. unfold on in On.
    split; intro E; pose proof (f_equal (along a) E); pose proof (f_equal (across a) E); moves;
      destruct T as [-> | ->]; auto; lia.
  Qed.

  Lemma track_ind a u (Q : cell -> Prop) : In (after a u) g -> Q (P u) ->
    (forall x, icy x -> on a u x -> on a u (move a (-1) x) -> Q (move a (-1) x) -> Q x) ->
    forall x, on a u x -> Q x.
  Proof.
    intros I First Step. apply (upward_ind (fun x => on a u x -> Q x) (fun x => along a x - along a (P u))).
    intros x IH On. destruct (holdsP (In x (dry B))) as [(w & <- & W)%dry_In|Ice].
    - now rewrite (proj1 (on_end a u _ w I On W)).
    - pose proof (proj2 (on_ice a u x I Ice) On) as Earlier. apply Step, IH; auto.
      unfold on in Earlier. moves. lia.
  Qed.

  (** A union of tracks *)

  Section Union.
    Variables C D : list edge.
    Hypotheses (Sub : incl C g) (Union : same_set (forward L r c g C) D).
    Notation joined := (connected (joins B D)).

    Lemma C_subgraph : subgraph r c C.
    Proof. intros e E. auto. Qed.

    Lemma D_elim s : In s D -> exists a u x, s = after a x /\ In (after a u) C /\ on a u x.
    Proof.
      intros (e & E & S)%(proj2 Union)%in_flat_map.
      destruct (subgraph_edge _ _ _ _ C_subgraph E) as (a & u & -> & _).
      apply track_In in S as (x & -> & On); eauto 6.
    Qed.

    Lemma D_In a x : In (after a x) D <-> exists u, In (after a u) C /\ on a u x.
    Proof.
      split; [intros (? & u & ? & (<- & <-)%after_injective & ?)%D_elim; eauto|].
      intros (u & I & On). apply Union, in_flat_map. exists (after a u). rewrite track_In; eauto.
    Qed.

    Lemma D_after a w : vertex w -> (In (after a (P w)) D <-> In (after a w) C).
    Proof.
      intro W. rewrite D_In. split; [|eauto using on_first].
      intros (u & I & On). now rewrite (proj1 (on_end a u _ w (Sub _ I) On W)).
    Qed.

    Lemma D_before a w : vertex w -> (In (before a (P w)) D <-> In (before a w) C).
    Proof.
      intro W. rewrite (before_after a (P w)), D_In. split.
      - intros (u & I & On). rewrite (proj2 (on_end a u _ w (Sub _ I) On W)), before_next; auto.
        now rewrite move_move, move_0.
      - rewrite before_after. intro I. pose proof (on_last _ _ (Sub _ I)) as On.
        rewrite move_move, move_0 in On. eauto.
    Qed.

    Lemma D_degree w : vertex w -> degree D (P w) = degree C w.
    Proof.
      intro W. unfold degree. cbn [around axes flat_map app]. rewrite !count_cons, !count_nil.
      now rewrite !(holds_iff _ _ (D_after _ w W)), !(holds_iff _ _ (D_before _ w W)).
    Qed.

    Lemma D_subgraph : subgraph (rows B) (cols B) D.
    Proof.
      intros s (a & u & x & -> & (U & U' & _)%Sub%edge_line & On)%D_elim.
      apply (place_on_board (g := g) Sound), (on_grid_axis a) in U, U'. unfold on in On.
      split; [|split]; [..|now exists a]; apply (on_grid_axis a); cbn [after fst snd rows cols puzzle]; moves; lia.
    Qed.

    Lemma D_ice a x : icy x -> (In (before a x) D <-> In (after a x) D).
    Proof.
      intro Ice. rewrite before_after, !D_In.
      split; intros (u & I & On); exists u; split; auto; now apply (on_ice a u x (Sub _ I) Ice).
    Qed.

    Lemma join s t x : In s D -> In t D -> In x [fst s; snd s] -> In x [fst t; snd t] ->
      In x (dry B) \/ (level s <-> level t) -> joined s t.
    Proof. intros. apply connected_link. left. apply joins_In. split; auto. now exists x. Qed.

    Lemma track_joined a u : In (after a u) C -> forall x, on a u x -> joined (after a (P u)) (after a x).
    Proof.
      intro I. apply track_ind; [auto | constructor|]. intros x Ice On Earlier J.
      apply (connected_trans _ _ _ _ J), (join _ _ x); try (apply D_In; eauto).
      - rewrite <- before_after. simpl. auto.
      - now left.
      - right. now apply level_after.
    Qed.

    Lemma walk_joined u w : connected C u w -> vertex u -> forall s t, In s D -> In t D ->
      In (P u) [fst s; snd s] -> In (P w) [fst t; snd t] -> joined s t.
    Proof.
      intros Walk U s. induction Walk as [|y z _ IH Link]; intros t S T At At'.
      { apply (join s t (P u)); auto using place_dry. }
      assert (Track : forall y z, In (y, z) C -> vertex y /\ vertex z /\ exists f l, In f D /\ In l D /\
        In (P y) [fst f; snd f] /\ In (P z) [fst l; snd l] /\ joined f l).
      { intros p q I. destruct (subgraph_edge _ _ _ _ C_subgraph I) as (a & ? & [= <- ->] & ? & ?).
        do 2 (split; auto). exists (after a (P p)), (before a (P (move a 1 p))).
        rewrite D_after, D_before, before_next by auto. do 4 (split; [simpl; now auto|]).
        rewrite before_after. apply track_joined, on_last; auto. }
      destruct Link as [(_ & Z & f & l & ? & ? & ? & ? & J)%Track|(Z & _ & l & f & ? & ? & ? & ? & J%connected_sym)%Track];
        apply (connected_trans _ _ f); auto; apply (connected_trans _ _ _ _ J), (join l t (P z)); auto using place_dry.
    Qed.

    Lemma D_section w : vertex w -> section_length B D (P w) = 1.
    Proof.
      intro W. unfold section_length. set (on_land := select _ D).
      assert (None : incl on_land []).
      { intros s ((a & _ & x & -> & _)%D_elim & X & Y)%select_In.
        apply (dry_apart Sound Gap x X (move a 1 x)); auto. destruct a; simpl; auto. }
      apply Z.le_antisymm.
      - apply (inj_le _ 1), (NoDup_incl_length (l' := [P w])); [apply select_NoDup, cells_NoDup|].
        intros y (_ & Y%(connected_incl _ _ _ _ None)%connected_nil)%select_In. now left.
      - apply (Zlt_le_succ 0), count_positive. exists (P w). split; [|constructor].
        apply cells_In, (place_on_board Sound w W).
    Qed.

    Lemma cycle_solves : hamiltonian r c g C -> solution B D.
    Proof.
      intros (_ & Some & Two & Piece). setoid_rewrite cells_In in Two.
      split; [apply D_subgraph|]. split; [|split; [|split]].
      - destruct C as [|e l] eqn:E; [easy|]. assert (I : In e C) by (rewrite E; now left). rewrite <- E in *.
        destruct (subgraph_edge _ _ _ _ C_subgraph I) as (a & u & -> & U & _).
        apply (D_after a u U) in I. intro N. now rewrite N in I.
      - intros x _. split; [|auto using D_ice]. intros (w & <- & W)%dry_In. rewrite D_degree; auto.
      - intros s t (a & u & x & -> & I & On)%D_elim (b & w & y & -> & I' & On')%D_elim.
        destruct (edge_line _ _ (Sub _ I)) as (U & _), (edge_line _ _ (Sub _ I')) as (W & _).
        apply (connected_trans _ _ (after a (P u))); [now apply connected_sym, track_joined|].
        apply (connected_trans _ _ (after b (P w))); [|now apply track_joined].
        apply (walk_joined u w); auto using in_eq; try (now apply D_after); try (now left).
        apply Piece; now apply cells_In.
      - intros k (w & <- & W%cells_In)%in_map_iff. split; [|now apply D_section].
        apply (ends_degree _ _ _ _ D_subgraph). cbn [fst]. now rewrite D_degree, Two.
    Qed.

    (* Following the line from a track never leaves the piece of [C] that its edge is in. *)
    Definition reached v s := exists a u x, s = after a x /\ In (after a u) C /\ on a u x /\ connected C v u.

    Lemma reached_continues v s t : In t D -> continues B s t -> reached v s -> reached v t.
    Proof.
      intros (b & w & y & -> & I' & On')%D_elim (z & S & T & Turn) (a & u & x & -> & I & On & Walk).
      cbn [after fst snd In] in S, T.
      destruct (holdsP (In z (dry B))) as [(m & <- & M)%dry_In|Ice].
      - exists b, w, y. do 3 (split; auto).
        assert (End : forall a u x, In (after a u) C -> on a u x ->
          x = P m \/ move a 1 x = P m \/ False -> connected C u m).
        { intros a' u' x' E O [K|[K|[]]]; apply (on_end a' u' x' m (Sub _ E) O M) in K as ->;
            [constructor | apply (connected_edge _ _ E)]. }
        apply (connected_trans _ _ _ _ Walk), (connected_trans _ _ m); [|apply connected_sym]; eauto.
      - destruct Turn as [| <-%level_after]; [easy|]. exists a, u, y. do 3 (split; auto).
        pose proof (on_ice a u z (Sub _ I) Ice) as Through.
        assert (Back : forall p, move a 1 p = z -> move a (-1) z = p) by (intros p <-; now rewrite move_move, move_0).
        destruct S as [S|[S%Back|[]]], T as [T|[T%Back|[]]]; subst x y; tauto.
    Qed.

    Lemma solution_cycles : solution B D -> hamiltonian r c g C.
    Proof.
      intros (_ & Some & Passes & Piece & Clues).
      assert (Visited : forall w, vertex w -> In (P w) (ends D)).
      { intros w W%cells_In. apply (Clues (P w, 1)), in_map_iff. eauto. }
      split; [exact Sub|]. split; [|split].
      - intros E. apply Some, incl_l_nil. intros s (? & ? & _ & _ & I & _)%D_elim. now rewrite E in I.
      - intros w W%cells_In. rewrite <- D_degree by auto. apply Passes; auto using place_dry.
      - assert (Start : forall w, In w (cells r c) -> exists a u, In (after a u) C /\ vertex u /\ connected C w u).
        { intros w W%cells_In. pose proof (Visited w W) as V.
          rewrite (ends_degree _ _ _ _ D_subgraph), D_degree, <- (ends_degree _ _ _ _ C_subgraph) in V by auto.
          apply ends_In in V as (e & I & E). pose proof (connected_sym _ _ _ (connected_edge _ _ I)).
          destruct (subgraph_edge _ _ _ _ C_subgraph I) as (a & u & -> & U & _).
          exists a, u. destruct E as [<-|<-]; auto using here. }
        intros v v' (a & u & I & U & Walk)%Start (b & w & I' & W & Walk')%Start.
        assert (R : reached v (after b (P w))).
        { apply (connected_keeps (reached v) (joins B D) (after a (P u))).
          - intros [s t] ((S & T) & K)%joins_In. split; apply reached_continues; auto.
            destruct K as (z & ?). exists z. cbn [fst snd]. tauto.
          - apply Piece; now apply D_after.
          - exists a, u, (P u). auto 6 using on_first. }
        destruct R as (? & w' & ? & (<- & <-)%after_injective & E & On & R).
        rewrite <- (proj1 (on_end _ _ _ w (Sub _ E) On W)) in R by auto.
        eauto using connected_trans, connected_sym.
    Qed.

    (* A horizontal and a vertical track meet only at the dry cell of a common end. *)
    Lemma tracks_meet x : In (after Horizontal x) D -> In (after Vertical x) D -> In x (dry B).
    Proof.
      intros (u & (U & U' & Row & _)%Sub%edge_line & On)%D_In (w & (W & W' & Col & _)%Sub%edge_line & On')%D_In.
      generalize (order (g := g) Sound Horizontal _ _ W U) (order (g := g) Sound Horizontal _ _ U' W)
        (order (g := g) Sound Vertical _ _ U W) (order (g := g) Sound Vertical _ _ W' U).
      unfold on in On, On'. moves. cbn [along across] in *. intros.
      assert (exists z, vertex z /\ (z = u \/ z = move Horizontal 1 u) /\ (z = w \/ z = move Vertical 1 w))
        as (z & Z & Hu & Hw).
      { exists (fst u, snd w). split; [unfold on_grid in *; cbn [fst snd]; tauto|].
        assert (snd w = snd u \/ snd w = snd u + 1) by lia. assert (fst u = fst w \/ fst u = fst w + 1) by lia.
        destruct u, w. cbn [move fst snd] in *. rewrite !pair_equal_spec. tauto. }
      replace x with (P z); [now apply place_dry|].
      apply injective_projections; [destruct Hu as [-> | ->] | destruct Hw as [-> | ->]]; lia.
    Qed.
  End Union.

  (** A solution is a union of tracks *)

  Section Solution.
    Variable D : list edge.
    Hypothesis Solves : solution B D.

    Lemma slides a x : icy x -> (In (before a x) D <-> In (after a x) D).
    Proof.
      intro Ice. destruct Solves as (_ & _ & Passes & _).
      split; intro I; apply (fun E => proj2 (Passes x E) Ice a (axes_In a)); auto; apply ends_In; eauto.
    Qed.

    Lemma on_board a x : In (after a x) D -> 0 <= along a x < along a (rows B, cols B) - 1.
    Proof.
      intros (X%(on_grid_axis a) & Y%(on_grid_axis a) & _)%(proj1 Solves). cbn [after fst snd] in *. moves. lia.
    Qed.

    Lemma dry_ahead a : forall x, In (after a x) D ->
      exists w, vertex w /\ across a x = across a (P w) /\ along a x < along a (P w).
    Proof.
      refine (upward_ind _ (fun x => along a (rows B, cols B) - along a x) _).
      intros x IH I. pose proof (on_board a x I).
      destruct (holdsP (In (move a 1 x) (dry B))) as [(w & E & W)%dry_In|Ice].
      - exists w. rewrite E. moves. split; auto. lia.
      - destruct (IH (move a 1 x)) as (w & W & ?); [moves; lia | now rewrite <- slides, before_next|].
        exists w. moves. split; auto. lia.
    Qed.

    Lemma on_some_track a : forall x, In (after a x) D -> exists u, In (after a u) g /\ on a u x.
    Proof.
      refine (upward_ind _ (along a) _). intros x IH I.
      destruct (holdsP (In x (dry B))) as [(u & <- & U)%dry_In|Ice].
      - destruct (dry_ahead a _ I) as (w & W & Line & Lt).
        pose proof (sees Sound Gap a u w U W Line Lt). eauto using on_first.
      - rewrite <- slides, before_after in I by auto. pose proof (on_board _ _ I).
        destruct (IH (move a (-1) x)) as (u & E & On); auto; [moves; lia|].
        exists u. now rewrite <- on_ice.
    Qed.

    Lemma whole_track a u : In (after a u) g ->
      forall x, on a u x -> (In (after a x) D <-> In (after a (P u)) D).
    Proof. intro I. apply track_ind; [easy..|]. intros x Ice _ _. now rewrite <- before_after, slides. Qed.

    Lemma solution_union : same_set (forward L r c g (backward L r c g D)) D.
    Proof.
      split; [intros s (e & (_ & All)%select_In & S)%in_flat_map; auto|].
      intros s I. destruct (subgraph_edge _ _ _ _ (proj1 Solves) I) as (a & x & -> & _).
      destruct (on_some_track a x I) as (u & E & On).
      apply in_flat_map. exists (after a u). split; [|apply track_In; eauto].
      apply select_In. split; auto. intros s (y & -> & On')%track_In; auto.
      now rewrite (whole_track a u E y), <- (whole_track a u E x).
    Qed.
  End Solution.

  Lemma backward_incl D : incl (backward L r c g D) g.
  Proof. now intros e (? & _)%select_In. Qed.

  Lemma is_bijection : bijection L r c g.
  Proof.
    split.
    - intros C H. pose proof (proj1 H) as Sub.
      assert (Union : same_set (forward L r c g C) (forward L r c g C)) by (split; apply incl_refl).
      split; [now apply (cycle_solves C)|]. split.
      + intros e (I & All)%select_In. destruct (subgraph_edge _ _ _ _ G I) as (a & u & -> & U & _).
        apply (D_after C _ Sub Union a u U), All, track_In; eauto using on_first.
      + intros e I. apply select_In. split; auto. intros s S. apply in_flat_map. eauto.
    - intros D S. split; [|now apply solution_union].
      apply (solution_cycles _ D); auto using backward_incl, solution_union.
  Qed.

  Lemma does_not_cross : never_crosses L r c g.
  Proof.
    intros D x S. pose proof S as (Sub & _ & Passes & _).
    destruct (holdsP (In x (ends D))) as [E|E]; [|rewrite (ends_degree _ _ _ _ Sub) in E; lia].
    destruct (holdsP (In x (dry B))) as [Dry|Ice]; [now rewrite (proj1 (Passes x E))|].
    pose proof (tracks_meet _ D (backward_incl D) (solution_union D S) x).
    unfold degree. cbn [around axes flat_map app].
    rewrite !count_cons, count_nil, !(holds_iff _ _ (slides D S _ x Ice)).
    destruct (holdsP (In (after Horizontal x) D)), (holdsP (In (after Vertical x) D)); easy || tauto.
  Qed.
End Tracks.

(** The statements of the front file *)

Local Ltac by_lemma lemma := intros r c g G; eapply lemma; eauto using paper_sound; lia.

Theorem component_index : IceWalk.component_index.
Proof. intros r c g. apply indices. Qed.

Theorem board_fits : IceWalk.board_fits.
Proof.
  intros r c g G. split; [eapply clues_do_fit; eauto using paper_sound; lia|].
  split; [|cbn [height width paper]; ring].
  intros (u & E%(f_equal fst) & U)%dry_In. destruct (indices (g := g) u U), U.
  cbn [place paper Y fst] in E. nia.
Qed.

Theorem lemma_2_1 : IceWalk.lemma_2_1.  Proof. by_lemma @keeps_order. Qed.
Theorem gap : IceWalk.gap.  Proof. intros n a b s t. cbn [paper X Y]. nia. Qed.
Theorem lemma_2_2 : IceWalk.lemma_2_2.  Proof. by_lemma @dry_apart. Qed.
Theorem lemma_2_3 : IceWalk.lemma_2_3.  Proof. by_lemma @lines_components. Qed.
Theorem lemma_2_4 : IceWalk.lemma_2_4.  Proof. by_lemma @lines_components. Qed.
Theorem lemma_2_5 : IceWalk.lemma_2_5.  Proof. by_lemma @tracks_edges. Qed.
Theorem lemma_2_6 : IceWalk.lemma_2_6.  Proof. by_lemma @is_bijection. Qed.
Theorem no_crossings : IceWalk.no_crossings.  Proof. by_lemma @does_not_cross. Qed.

Theorem compact_suffices : IceWalk.compact_suffices.
Proof.
  intros r c g G. pose proof (compact_sound r c) as S. pose proof (Z.le_refl 2).
  split; [|split; [|split]].
  - now apply (clues_do_fit S).
  - now apply (dry_apart S).
  - now apply (tracks_edges S).
  - now apply (is_bijection S).
Qed.
