(* A filled board has no cycle exactly if every point is joined to the boundary. *)
From Lemmata Require Export SlantDuality.
From Lemmata Require Import SlantProofs.

Definition reaches rows cols d p := exists q, connected d p q /\ on_boundary rows cols q.

Lemma solution_full rows cols d : solution rows cols d <-> full rows cols d /\ acyclic d.
Proof. unfold solution, full. tauto. Qed.

Lemma class_incl k d : incl (in_class k d) d.
Proof. now intros e (E & _)%in_class_In. Qed.

Lemma class_forest k d : NoDup d -> acyclic d -> forest (in_class k d).
Proof.
  intros N A. apply forest_acyclic. split; [now apply select_NoDup | exact (acyclic_incl _ _ (class_incl k d) A)].
Qed.

Lemma forest_app g h : forest (g ++ h) -> forest g.
Proof.
  induction g as [|e g IH]; [easy|]. cbn [app]. rewrite !forest_cons. intros (F & N). split; auto.
  intro C. apply N. revert C. apply connected_incl, incl_appl, incl_refl.
Qed.

Section Partial.
  Variables (rows cols : Z) (d : list edge).
  Hypothesis Partial : partial rows cols d.

  Lemma edge_parity e : In e d -> parity (snd e) = parity (fst e).
  Proof. intros (x & s & -> & _)%(is_diagonal _ _ _ Partial). apply parity_ends. Qed.

  Lemma partial_within : within d (points rows cols).
  Proof. intros e (x & s & -> & X)%(is_diagonal _ _ _ Partial). now apply diagonal_points. Qed.

  Lemma connected_class p q : connected d p q -> parity q = parity p /\ connected (in_class (parity p) d) p q.
  Proof.
    intro C. apply (connected_keeps (fun q => parity q = parity p /\ connected (in_class (parity p) d) p q) d p q);
      auto using here.
    intros e E. rewrite (edge_parity e E).
    assert (parity (fst e) = parity p -> joins (in_class (parity p) d) e)
      by (intro; now apply connected_edge, in_class_In).
    intuition eauto using connected_trans, connected_sym.
  Qed.

  Lemma classes_acyclic : forest (in_class 0 d) -> forest (in_class 1 d) -> acyclic d.
  Proof.
    intros (_ & A)%forest_acyclic (_ & B)%forest_acyclic. apply (acyclic_incl _ (in_class 0 d ++ in_class 1 d)).
    - intro e. apply Permutation_in, Permutation_sym, (classes_split 0). now left.
    - apply (acyclic_apart (fun p => parity p = 0)); auto; intros e (->%edge_parity & E)%in_class_In; lia.
  Qed.
End Partial.

Section Full.
  Variables (rows cols : Z) (d : list edge).
  Hypotheses (Rows : 0 < rows) (Cols : 0 < cols) (Full : full rows cols d) (Once : NoDup d).

  Lemma size_full : size d = rows * cols.
  Proof.
    assert (K : is_kind 0) by now left. pose proof (size_perm _ _ (full_lines _ _ _ 0 K Full Once)) as E.
    unfold lines in E. rewrite size_app, !size_map, size_cells in E by lia.
    now rewrite <- (size_perm _ _ (classes_split 0 d K)), size_app.
  Qed.

  Lemma forest_reaches k : is_kind k ->
    (forest (in_class k d) <-> forall p, In p (nodes rows cols (1 - k)) -> reaches rows cols d p).
  Proof.
    intro K. destruct Full as (P & _).
    destruct (duality_rank _ _ _ Rows Cols K d [] _ Full Once (Permutation_refl _)) as (_ & E).
    destruct (W_rank _ _ _ Rows Cols K _ _ (class_lines _ _ _ _ (dual_kind _ K) P) (incl_refl _)) as (_ & _ & W).
    cbn [map] in E. rewrite app_nil_r in E. set (g := in_class (1 - k) d ++ _) in *.
    transitivity (in_one_piece g (outer :: nodes rows cols (1 - k))); [rewrite <- W; unfold forest; lia|]. clear E W.
    split.
    - intros O p I. assert (Out : ~ In outer (points rows cols)) by (rewrite points_In; simpl; lia).
      assert (C : connected g outer p) by (apply O; simpl; auto).
      apply (connected_keeps (fun q => q = outer \/ reaches rows cols d q)) in C; auto.
      + destruct C as [->|]; auto. now apply nodes_In in I.
      + intros e [E%class_incl|(t & <- & T%ring_nodes)%in_map_iff]%in_app_or; auto.
        * destruct (partial_within _ _ _ P e E). apply connected_edge in E.
          split; (intros [?|(q & ? & ?)]; [congruence|]); right; exists q; eauto using connected_trans, connected_sym.
        * split; [right; exists (snd t); split; [constructor | tauto] | now left].
    - intro R. apply (one_piece_from _ outer).
      intros p [<-|I]; [constructor|]. destruct (R p I) as (q & C & B). apply nodes_In in I as (I & E).
      destruct (connected_class _ _ _ P _ _ C) as (Q & C'). rewrite E in *. apply connected_trans with q.
      + apply connected_link. left. apply in_or_app. right. apply boundary_spoke; auto. apply nodes_In. split; auto.
        revert C I. apply (connected_keeps (fun q => In q (points rows cols))). intros e ?%(partial_within _ _ _ P).
        tauto.
      + apply connected_sym. revert C'. apply connected_incl, incl_appl, incl_refl.
  Qed.

  Theorem acyclic_reaches : acyclic d <-> forall p, In p (points rows cols) -> reaches rows cols d p.
  Proof.
    split.
    - intros A p I. apply (forest_reaches (1 - parity p)); auto using class_forest. apply nodes_In. split; auto. lia.
    - intro R. apply (classes_acyclic rows cols); [apply Full|..]; (apply forest_reaches; [red; auto|]);
        intros p (I & _)%nodes_In; auto.
  Qed.
End Full.

(* Ring edges complete a forest to a spanning tree if they are as many as can be added. *)
Lemma completed_rank rows cols k d used unused : 0 < rows -> 0 < cols -> is_kind k ->
  solution rows cols d -> NoDup d -> Permutation (used ++ unused) (ring rows cols k) ->
  let tree := in_class k d ++ map fst used in
  (forall t, In t unused -> joins tree (fst t)) -> rank tree = size (nodes rows cols k) - 1.
Proof.
  intros R C K (F & A)%solution_full N P tree J.
  destruct (duality_rank _ _ _ R C K d (ring rows cols k) [] F N ltac:(now rewrite app_nil_r)) as (S & E).
  cbn [map] in *. rewrite app_nil_r, (class_forest (1 - k) d N A) in *.
  transitivity (rank (in_class k d ++ map fst (ring rows cols k))); [|lia].
  apply Z.le_antisymm; apply rank_le; intros e [I|(t & <- & T)%in_map_iff]%in_app_or;
    try (apply connected_edge, in_or_app; now left).
  - apply connected_edge, in_or_app. right. apply in_map. rewrite <- P. auto using in_or_app.
  - rewrite <- P in T. apply in_app_or in T as [T|T]; auto. apply connected_edge, in_or_app. auto using in_map.
Qed.

Lemma greedy_grows l : forall d, incl d (greedy d l) /\ (NoDup d -> NoDup (greedy d l)).
Proof.
  induction l as [|[x s] l IH]; intro d; cbn [greedy]; [auto using incl_refl|].
  destruct (holdsP (filled d x)) as [|E]; auto. rewrite filled_iff in E.
  destruct (holds _); (split; [intros e I | intro N]; apply IH; [now right | constructor; eauto]).
Qed.

Lemma greedy_solution rows cols d f : partial rows cols d -> acyclic d ->
  solution rows cols (greedy d (map (fun x => (x, f x)) (cells rows cols))).
Proof.
  intros P A. apply thm_3_1; auto.
  - now intros x s (y & [= <- _] & Y)%in_map_iff.
  - right. now rewrite map_map, map_id.
Qed.
