(* Section 2 follows from planar duality by counting. *)
From Lemmata Require Import SlantStructure SlantForests SlantProofs.

Theorem parity_classes : SlantStructure.parity_classes.
Proof.
  intro x. cbv zeta. rewrite !parity_ends, (parity_other x Rising : parity (fst (diagonal x Falling)) = _). lia.
Qed.

Lemma within_ends g l : within g l -> forall p, In p (ends g) -> In p l.
Proof. intros W p (e & E%W & [<-|<-])%ends_In; tauto. Qed.

Lemma lines_iff rows cols k p q : is_kind k -> In p (nodes rows cols k) -> In q (nodes rows cols k) ->
  (In (p, q) (lines rows cols k) <-> fst q = fst p + 1 /\ (snd q = snd p + 1 \/ snd q = snd p - 1)).
Proof.
  intro K. rewrite lines_In, !nodes_In, !points_In by auto. setoid_rewrite cells_In. unfold on_grid.
  destruct p as [r c], q as [r' c']. cbn [fst snd]. intros (P & E) (Q & _). split.
  - intros ([] & [] & [=] & _); lia.
  - intros (-> & [-> | ->]); [exists (r, c), Falling | exists (r, c - 1), Rising]; cbn [diagonal fst snd];
      rewrite ?Z.sub_add; intuition lia.
Qed.

Theorem duality : SlantStructure.duality.
Proof.
  intros rows cols k R C K. change (is_kind k) in K. cbv zeta. split; [|split; [|split; [|split]]].
  - intros p q P Q. unfold linked. rewrite !lines_iff by auto. apply nodes_In, proj2 in P, Q.
    destruct p, q. unfold turned, parity in *. cbn [neighbours flat_map axes move app In fst snd] in *.
    rewrite !pair_equal_spec. div_lia.
  - intros [r c] ((I%points_In & P)%nodes_In & B)%select_In. unfold on_boundary in B. cbn [In fst snd] in I, B.
    rewrite cells_at_inside by lia.
    split; [|split; [reflexivity|]].
    + repeat constructor; cbn [In map corners]; unfold away; cbn [diagonal other fst snd]; rewrite ?pair_equal_spec;
        lia.
    + intros e (t & <- & T)%in_map_iff. apply lines_In; auto. exists (fst t), (other (snd t)).
      split; [reflexivity|]. rewrite cells_In. unfold on_grid, parity, away in *.
      destruct T as [<-|[<-|[<-|[<-|[]]]]]; cbn [diagonal other fst snd] in *; red in K; div_lia.
  - now apply within_ends, lines_within.
  - now apply class_connected.
  - pose proof (sizes _ _ _ R C K) as S. rewrite size_cons, size_ring in S by auto.
    pose proof (size_ring _ _ R C _ (dual_kind _ K)) as B. unfold ring in B. rewrite size_map in B.
    rewrite <- (size_perm _ _ (select_split (on_boundary rows cols) (fun p => ~ on_boundary rows cols p)
      (nodes rows cols (1 - k)) ltac:(reflexivity))), size_app in S. lia.
Qed.

Theorem forests_touch_boundary : SlantStructure.forests_touch_boundary.
Proof.
  intros rows cols d R C (F & A)%solution_full N. split; [now apply acyclic_reaches|].
  pose proof (trees_rank _ _ (partial_within _ _ _ (proj1 F))) as T. unfold points in *.
  rewrite trees_nil, size_cells, (proj2 (forest_acyclic d)), (size_full rows cols d) in T; auto using cells_NoDup;
    lia.
Qed.

Lemma complete_splits arcs : forall tree cotree, forest tree -> exists used unused,
  Permutation (used ++ unused) arcs /\ forest (fst (complete tree cotree arcs)) /\
  Permutation (fst (complete tree cotree arcs)) (tree ++ map fst used) /\
  Permutation (snd (complete tree cotree arcs)) (cotree ++ map spoke unused) /\
  forall t, In t unused -> joins (tree ++ map fst used) (fst t).
Proof.
  induction arcs as [|t arcs IH]; intros tree cotree F; cbn [complete].
  { exists [], []. cbn. now rewrite !app_nil_r. }
  destruct (holdsP (joins tree (fst t))) as [J|J].
  - destruct (IH tree (spoke t :: cotree) F) as (used & unused & P & G & T & U & H). exists used, (t :: unused).
    cbn [map]. rewrite <- !Permutation_middle. repeat split; auto. intros u [<-|I]; auto.
    revert J. apply connected_incl, incl_appl, incl_refl.
  - destruct (IH (fst t :: tree) cotree) as (used & unused & P & G & T & U & H); [now apply forest_cons|].
    exists (t :: used), unused. cbn [map app]. repeat split; auto; [now rewrite <- Permutation_middle|].
    intros u I%H. revert I. apply connected_incl. intro e. apply Permutation_in, Permutation_middle.
Qed.

Lemma spanning_perm l g h :
  Permutation g h -> within h l -> size h = size l - 1 -> in_one_piece h l -> spanning_tree l g.
Proof.
  intros P W S O. split; [|split].
  - apply within_ends. intros e E. apply W. now rewrite <- P.
  - now rewrite (size_perm _ _ P).
  - intros p q X Y. apply (connected_incl h); auto. intro e. now rewrite P.
Qed.

Theorem tree_cotree : SlantStructure.tree_cotree.
Proof.
  intros rows cols k R C K d S N arcs Once Same. change (is_kind k) in K. pose proof S as (F & A)%solution_full.
  destruct (complete_splits arcs _ (in_class (1 - k) d) (class_forest k d N A))
    as (used & unused & P & G & T & U & J).
  destruct (complete _ _ _) as [tree cotree]. cbn [fst snd] in G, T, U.
  rewrite (NoDup_Permutation Once (ring_NoDup rows cols k)) in P by (intro; split; apply Same).
  assert (I : incl used (ring rows cols k) /\ incl unused (ring rows cols k)) by (split; intros t H; rewrite <- P;
    auto using in_or_app).
  pose proof (completed_rank _ _ _ _ _ _ R C K S N P J) as Rank.
  destruct (duality_rank _ _ _ R C K d _ _ F N P) as (Sizes & Dual).
  destruct (V_rank _ _ _ R C K _ _ (class_lines _ _ _ _ K (proj1 F)) (proj1 I)) as (WV & _ & V).
  destruct (W_rank _ _ _ R C K _ _ (class_lines _ _ _ _ (dual_kind _ K) (proj1 F)) (proj2 I)) as (WW & _ & W).
  red in G. rewrite (rank_perm _ _ T), (size_perm _ _ T) in G.
  split; (eapply spanning_perm; [eassumption|assumption|lia|]); [apply V | apply W]; lia.
Qed.

Lemma class_sizes rows cols k d : 0 < rows -> 0 < cols -> is_kind k -> solution rows cols d -> NoDup d ->
  let n := rows + 1 in let m := cols + 1 in
  size (in_class k d) - most k n m = fewest (1 - k) n m - size (in_class (1 - k) d) /\
  size (in_class k d) <= most k n m /\
  (in_one_piece (in_class k d) (nodes rows cols k) -> size (in_class k d) = most k n m).
Proof.
  intros R C K (F & A)%solution_full N. cbv zeta.
  destruct (V_rank _ _ _ R C K _ [] (class_lines _ _ _ _ K (proj1 F)) (incl_nil_l _)) as (_ & V).
  cbn [map] in V. rewrite app_nil_r, (class_forest k d N A), size_nodes in V by (auto; lia).
  split; [|unfold most; tauto].
  pose proof (size_perm _ _ (classes_split k d K)) as S. rewrite size_app, (size_full rows cols d) in S by auto.
  unfold most, fewest. clear V. div_lia.
Qed.

Theorem edge_count : SlantStructure.edge_count.
Proof.
  intros rows cols k R C K d S N. destruct (class_sizes _ _ k d R C K S N) as (_ & U & _).
  destruct (class_sizes _ _ _ d R C (dual_kind _ K) S N) as (E & L & _). replace (1 - (1 - k)) with k in E; lia.
Qed.

Lemma greedy_joins f l : forall d, let found := greedy d (map (fun x => (x, f x)) l) in acyclic found ->
  forall x, In (diagonal x (other (f x))) found -> In (diagonal x (other (f x))) d \/ joins found (diagonal x (f x)).
Proof.
  induction l as [|y l IH]; intro d; cbn [map greedy]; auto.
  destruct (holds (filled d y)); [apply IH|].
  destruct (holdsP (acyclic (diagonal y (f y) :: d))) as [|Cyclic]; intros A x I;
    destruct (IH _ A x I) as [[(-> & E)%diagonal_injective|]|]; auto; [now destruct (f x)|].
  assert (Sub : incl d (greedy (diagonal x (other (f x)) :: d) (map (fun x => (x, f x)) l)))
    by (intros e H; apply greedy_grows; now right).
  right. apply (connected_incl _ _ _ _ Sub). destruct (holdsP (joins d (diagonal x (f x)))); auto.
  destruct Cyclic. eauto using acyclic_cons, acyclic_incl.
Qed.

Theorem edge_count_tight : SlantStructure.edge_count_tight.
Proof.
  intros rows cols k R C K d. change (is_kind k) in K.
  assert (S : solution rows cols d) by (apply greedy_solution; repeat split; easy).
  assert (N : NoDup d) by (apply greedy_grows; constructor).
  destruct (class_sizes _ _ k d R C K S N) as (E & _ & M). split; [|split]; auto.
  enough (O : in_one_piece (in_class k d) (nodes rows cols k)) by (specialize (M O); lia).
  destruct S as (P & F & A). intros p q X Y. rewrite <- (proj2 (proj1 (nodes_In _ _ _ _) X)).
  apply (connected_class _ _ _ P), (connected_through (lines rows cols k)); [|now apply class_connected].
  intros e (x & <- & (s & I)%F%filled_iff)%in_map_iff.
  assert (s = slope_in k x \/ s = other (slope_in k x)) as [-> | ->] by (destruct s, (slope_in k x); auto).
  - now apply connected_edge.
  - now destruct (greedy_joins _ _ _ A x I).
Qed.

Lemma total_shifted rows cols d i j s : partial rows cols d -> 0 <= i <= 1 -> 0 <= j <= 1 ->
  total (fun p => Z.b2z (holds (In (diagonal (fst p - i, snd p - j) s) d))) (points rows cols) =
  total (fun x => Z.b2z (holds (In (diagonal x s) d))) (cells rows cols).
Proof.
  intros P I J. set (back (p : cell) := (fst p - i, snd p - j)).
  etransitivity; [symmetry; exact (total_map back (fun x => Z.b2z (holds (In (diagonal x s) d))) _)|].
  rewrite <- !(count_total (fun x => In (diagonal x s) d)).
  apply size_perm, NoDup_Permutation; try apply select_NoDup; [apply NoDup_map_on|..]; try apply cells_NoDup.
  - intros [] [] _ _ [=]. f_equal; lia.
  - intro x. rewrite !select_In.
    enough (In (diagonal x s) d -> In x (cells rows cols) /\ In x (map back (points rows cols))) by tauto.
    intros (y & t & (<- & _)%diagonal_injective & X)%(is_diagonal _ _ _ P). split; auto. apply cells_In in X.
    apply in_map_iff. exists (fst x + i, snd x + j). rewrite points_In. destruct x. unfold back, on_grid in *.
    cbn [fst snd] in *. split; [f_equal|]; lia.
Qed.

Theorem average_degree : SlantStructure.average_degree.
Proof.
  intros rows cols d R C (P & F & _). cbv zeta.
  enough (degree_sum rows cols d = 2 * (rows * cols)) as -> by (unfold points; rewrite size_cells; lia).
  set (at_ i j s (p : cell) := Z.b2z (holds (In (diagonal (fst p - i, snd p - j) s) d))).
  transitivity (total (fun p =>
    at_ 1 1 Falling p + at_ 1 0 Rising p + at_ 0 1 Rising p + at_ 0 0 Falling p) (points rows cols)).
  - unfold degree_sum. induction (points rows cols) as [|[r c] l IH]; [reflexivity|]. cbn [map fold_right total].
    rewrite IH.
    unfold touching, at_. rewrite count_total. unfold towards. cbn [corners total fst snd]. rewrite !Z.sub_0_r. lia.
  - rewrite !total_add. unfold at_. rewrite !total_shifted, <- !total_add by (auto; lia).
    rewrite <- (size_cells rows cols), <- total_const by lia.
    apply total_ext. intros x X. pose proof (F x X) as H. pose proof (proj2 P x X). red in H. repeat case_holds; tauto.
Qed.
