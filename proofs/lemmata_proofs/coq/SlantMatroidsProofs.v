(* A base of the planar matroid is a spanning tree, so its cotree has no cycle either. *)
From Lemmata Require Import SlantBlocks SlantProofs SlantStructure SlantStructureProofs.

Section Board.
  Variables rows cols : Z.
  Hypotheses (R : 0 < rows) (C : 0 < cols).
  Notation ground := (elements rows cols).
  Notation N := (tree_size rows cols).
  Let Even : is_kind 0 := or_introl eq_refl.

  Definition tagged (g : list edge) : list element := map (fun e => (e, outer)) g.

  Lemma tagged_fst g used : map fst (tagged g ++ used) = g ++ map fst used.
  Proof. unfold tagged. now rewrite map_app, map_map, map_id. Qed.

  Lemma tagged_In g used x :
    incl used (ring rows cols 0) -> (In (element_of x) (tagged g ++ used) <-> In (diagonal x (slope_in 0 x)) g).
  Proof.
    intro I. rewrite in_app_iff. split; [|left; now apply (in_map (fun e => (e, outer)))].
    intros [(e & E%(f_equal fst) & G)%in_map_iff|H%I%(ring_passes _ _ R C)]; [simpl in E; congruence | easy].
  Qed.

  Lemma tagged_elements d used : partial rows cols d -> NoDup d -> NoDup used -> incl used (ring rows cols 0) ->
    NoDup (tagged (in_class 0 d) ++ used) /\ incl (tagged (in_class 0 d) ++ used) ground.
  Proof.
    intros P D U I. split.
    - apply NoDup_append; auto; [apply NoDup_map_on; [congruence | now apply select_NoDup]|].
      now intros t (e & <- & _)%in_map_iff H%I%(ring_passes _ _ R C).
    - apply incl_app_app; auto. intros t (e & <- & (x & <- & X)%(class_lines _ _ _ _ Even P)%in_map_iff)%in_map_iff.
      now apply (in_map element_of).
  Qed.

  Lemma size_even : size (nodes rows cols 0) - 1 = N.
  Proof. rewrite size_nodes by (auto; lia). unfold tree_size. now rewrite Z.sub_0_r. Qed.

  Lemma base_acyclic s :
    NoDup s -> incl s ground -> size s = N -> graphic_rank s = N -> acyclic (drawing_of rows cols s).
  Proof.
    intros Once I S G. set (d := drawing_of rows cols s). assert (F : full rows cols d) by apply draw_full.
    assert (D : NoDup d) by apply draw_NoDup. set (used := select (fun t => In t s) (ring rows cols 0)).
    assert (U : incl used (ring rows cols 0)) by apply incl_filter.
    destruct (tagged_elements d used (proj1 F) D (select_NoDup _ _ (ring_NoDup _ _ _)) U) as (Once' & I').
    assert (P : Permutation s (tagged (in_class 0 d) ++ used)).
    { apply NoDup_Permutation; auto. intro t.
      enough (In t ground -> (In t s <-> In t (tagged (in_class 0 d) ++ used)))
        by (specialize (I t); specialize (I' t); tauto).
      intros [(x & <- & X)%in_map_iff|T]%in_app_or.
      - rewrite tagged_In, in_class_In by auto. unfold d. rewrite drawing_In, slope_in_iff by auto. tauto.
      - unfold used. rewrite in_app_iff, select_In. split; auto.
        intros [(e & <- & _)%in_map_iff|]; [now apply (ring_passes _ _ R C) in T | tauto]. }
    apply (Permutation_map fst) in P. rewrite tagged_fst in P. unfold graphic_rank in G.
    rewrite (rank_perm _ _ P) in G. rewrite <- (size_map fst), (size_perm _ _ P) in S. pose proof size_even.
    destruct (duality_rank _ _ _ R C Even d used _ F D
      (select_split (fun t => In t s) (fun t => ~ In t s) _ (fun _ _ => iff_refl _))) as (A & B).
    apply (classes_acyclic rows cols); [apply F|..]; eapply forest_app; red; [exact (eq_trans G (eq_sym S))|].
    instantiate (1 := map spoke (select (fun t => ~ In t s) (ring rows cols 0))). change (1 - 0) with 1 in *. lia.
  Qed.

  Lemma solution_base d : solution rows cols d -> NoDup d -> exists s,
    NoDup s /\ incl s ground /\ size s = N /\ graphic_rank s = N /\ same_set (drawing_of rows cols s) d.
  Proof.
    intros S D. pose proof S as (P & F & A).
    destruct (complete_splits (ring rows cols 0) _ [] (class_forest 0 d D A))
      as (used & unused & Split & G & T & _ & J).
    assert (U : incl used (ring rows cols 0)) by (intros t H; rewrite <- Split; auto using in_or_app).
    assert (Once : NoDup used).
    { pose proof (ring_NoDup rows cols 0) as H. rewrite <- Split in H. clear - H.
      induction used as [|t l IH]; constructor; cbn [app] in H; apply NoDup_cons_iff in H as (H & ?);
        rewrite in_app_iff in H; tauto. }
    exists (tagged (in_class 0 d) ++ used). destruct (tagged_elements d used P D Once U) as (Once' & I).
    pose proof (completed_rank _ _ _ _ _ _ R C Even S D Split J) as Rank. rewrite size_even in Rank.
    red in G. rewrite (rank_perm _ _ T), (size_perm _ _ T) in G. unfold graphic_rank.
    rewrite <- (size_map fst), tagged_fst.
    do 4 (split; [auto; lia|]).
    assert (E : forall x t, In x (cells rows cols) ->
      In (diagonal x t) (drawing_of rows cols (tagged (in_class 0 d) ++ used)) <-> In (diagonal x t) d).
    { intros x t X. rewrite drawing_In, tagged_In, in_class_In, !slope_in_iff by auto.
      pose proof (F x X) as H. pose proof (proj2 P x X). red in H. destruct t, (slope_in 0 x); intuition congruence. }
    split; intros e H; [destruct (is_diagonal rows cols _ (proj1 (draw_full _ _ _)) e H) as (x & t & -> & X)
                       | destruct (is_diagonal _ _ _ P e H) as (x & t & -> & X)]; now apply E.
  Qed.
End Board.

Theorem matroid_axioms : SlantMatroids.matroid_axioms.
Proof.
  intros rows cols clues R C Once r [<-|(c & <- & _)%in_map_iff].
  - unfold graphic_rank. split; [reflexivity|]. split; [|split]; cbn [map rank].
    + intros s t (I & J). apply Z.le_antisymm; now apply rank_incl, incl_map.
    + intros. case_holds; lia.
    + intros s e f. pose proof (connected_tail (map fst s) (fst f) (fst (fst e)) (snd (fst e))).
      repeat case_holds; tauto || lia.
  - destruct (blocks_partition _ _ R C _ (class_of clues c Once)) as (P & Cap). set (blocks := blocks_of _ _ _) in *.
    unfold partition_rank. set (term s (b : block) := Z.min (taken s (fst b)) (snd b)).
    assert (Mono : forall s t, incl s t -> forall b, In b blocks -> term s b <= term t b).
    { intros s t I b _. pose proof (taken_le s t (fst b) I). unfold term. lia. }
    assert (More : forall (e : element) s, incl s (e :: s)) by auto using incl_tl, incl_refl.
    assert (Sub : forall s t l, taken (s ++ t) l <= taken s l + taken t l).
    { intros. rewrite !count_total, <- total_add. apply total_le. intros e _. pose proof (in_app_or s t e).
      repeat case_holds; easy || tauto. }
    split; [|split; [|split]]; intros; rewrite !sum_total in *.
    + rewrite (total_ext _ (fun _ => 0)), total_const; auto. intros b B%Cap.
      rewrite count_total, (total_ext _ (fun _ => 0)), total_const by reflexivity. lia.
    + apply Z.le_antisymm; apply total_le, Mono, H.
    + split; [apply total_le, Mono, More|].
      transitivity (total (fun b => term s b + taken [e] (fst b)) blocks).
      * apply total_le. intros b _. specialize (Sub [e] s (fst b)). pose proof (taken_bounds [e] (fst b)).
        unfold term. cbn [app] in Sub. lia.
      * rewrite total_add, (taken_blocks _ _ _ P).
        apply Z.add_le_mono_l, (size_incl _ [e]); [now apply select_NoDup, ground_NoDup|].
        now intros x (_ & X)%select_In.
    + apply total_ext. intros b B.
      pose proof (total_tight _ _ _ (Mono _ _ (More e s)) (Z.eq_le_incl _ _ H) b B) as E.
      pose proof (total_tight _ _ _ (Mono _ _ (More f s)) (Z.eq_le_incl _ _ H0) b B) as F. unfold term in E, F.
      pose proof (taken_le _ _ (fst b) (More f s)). pose proof (taken_le _ _ (fst b) (More e (f :: s))).
      pose proof (taken_le _ _ (fst b) (More e s)).
      enough (taken (e :: f :: s) (fst b) + taken s (fst b) <= taken (e :: s) (fst b) + taken (f :: s) (fst b))
        by lia.
      rewrite !count_total, <- !total_add. apply total_le. intros x _. clear.
      repeat case_holds; easy || (simpl in *; tauto).
Qed.

Lemma solves_same rows cols clues d d' : same_set d d' -> solves rows cols clues d -> solves rows cols clues d'.
Proof.
  intros S ((P & F & A) & M). split; [|eauto using meets_same]. destruct S.
  split; [|split]; eauto using partial_incl, filled_incl, acyclic_incl.
Qed.

Theorem five_matroids : SlantMatroids.five_matroids.
Proof.
  intros rows cols clues R C Once d. split.
  - intro S. set (once := without_repeats d).
    assert (E : same_set d once) by (split; intro; apply nodup_In). destruct (solves_same _ _ _ _ _ E S) as (S' & M).
    destruct (solution_base _ _ R C once S' (NoDup_nodup _ _)) as (s & N & I & Size & Rank & A & B). exists s.
    split; [|destruct E; split; eauto using incl_tran]. repeat split; auto. intros r [<-|H]; auto. revert r H.
    apply partitions_meet; auto. revert M. now apply meets_same.
  - intros (s & (N & I & Size & Rank) & Same). apply (solves_same _ _ _ _ _ Same). split.
    + apply solution_full. split; [apply draw_full|]. apply base_acyclic; auto. apply Rank. now left.
    + apply partitions_meet; auto. intros r H. apply Rank. now right.
Qed.
