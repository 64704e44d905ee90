(* Planar duality: the cycles of one class are as many as the pieces that the other class falls into.

   No topology is needed. By Green's theorem, a cut of one class and a cut of the other cross an even
   number of times, and the rest is counting. *)
From Lemmata Require Export SlantRim.
From Lemmata Require Import SlantProofs.

Section Orthogonal.
  Context {I : Type} (p q : I -> edge).

  Definition orthogonal l := forall f g, total (fun t => Z.b2z (changes f (p t) && changes g (q t))) l mod 2 = 0.

  Lemma orthogonal_perm l m : Permutation l m -> orthogonal m -> orthogonal l.
  Proof. intros P O f g. now rewrite (total_perm _ _ _ P). Qed.

  Lemma orthogonal_rank T : forall U, orthogonal (T ++ U) ->
    rank (map q (T ++ U)) + rank (map p T) <= size T + rank (map q U).
  Proof.
    induction T as [|t T IH]; intros U O; [cbn; lia|].
    pose proof (Permutation_middle T U t) as M. specialize (IH (t :: U) (orthogonal_perm _ _ (Permutation_sym M) O)).
    cbn [app]. rewrite (rank_perm _ _ (Permutation_map q M)), size_cons. cbn [map rank] in *.
    destruct (holdsP (joins (map p T) (p t))) as [|P], (holdsP (joins (map q U) (q t))) as [|Q]; try lia.
    set (cut g (e : edge) y := holds (connected g (fst e) y)).
    assert (Cut : forall g e, ~ joins g e -> changes (cut g e) e = true).
    { intros g e N. unfold changes, cut.
      destruct (holdsP (joins g e)), (holdsP (connected g (fst e) (fst e))) as [|[]]; easy || constructor. }
    assert (Whole : forall g e f, In f g -> changes (cut g e) f = false).
    { intros g e f J%connected_edge. unfold changes, cut.
      rewrite (holds_iff _ (connected g (fst e) (snd f))); [apply xorb_nilpotent|].
      split; eauto using connected_trans, connected_sym. }
    specialize (O (cut (map p T) (p t)) (cut (map q U) (q t))). cbn [app total] in O.
    rewrite !Cut, (total_ext _ (fun _ => 0)), total_const in O; [easy| |auto..].
    intros u [H|H]%in_app_or; [rewrite Whole | rewrite (Whole (map q U)), andb_false_r]; auto using in_map.
  Qed.
End Orthogonal.

Lemma orthogonal_sym {I} (p q : I -> edge) l : orthogonal p q l -> orthogonal q p l.
Proof. intros O f g. rewrite <- (O g f). apply total_mod. intros. now rewrite andb_comm. Qed.

Definition cross (e : edge) : edge := ((fst (fst e), snd (snd e)), (fst (snd e), snd (fst e))).

Lemma cross_diagonal x s : cross (diagonal x s) = diagonal x (other s).
Proof. now destruct x, s. Qed.

Lemma cross_cross e : cross (cross e) = e.
Proof. now destruct e as [[] []]. Qed.

Lemma dual_kind k : is_kind k -> is_kind (1 - k).
Proof. unfold is_kind. lia. Qed.
#[global] Hint Resolve dual_kind parity_kind : core.

Definition full rows cols d := partial rows cols d /\ forall x, In x (cells rows cols) -> filled d x.

Lemma in_class_In k d e : In e (in_class k d) <-> In e d /\ parity (fst e) = k.
Proof. unfold in_class. now rewrite select_In. Qed.

Lemma classes_split k d : is_kind k -> Permutation (in_class k d ++ in_class (1 - k) d) d.
Proof. intro K. apply select_split. intros e _. pose proof (parity_kind (fst e)). unfold is_kind in *. lia. Qed.

Lemma class_lines rows cols d k : is_kind k -> partial rows cols d -> incl (in_class k d) (lines rows cols k).
Proof. intros K P e ((x & s & E & X)%(is_diagonal _ _ _ P) & H)%in_class_In. apply lines_In; eauto. Qed.

Lemma full_lines rows cols d k : is_kind k -> full rows cols d -> NoDup d ->
  Permutation (in_class k d ++ map cross (in_class (1 - k) d)) (lines rows cols k).
Proof.
  intros K (P & F) N. apply NoDup_Permutation; [|apply lines_NoDup|].
  - apply NoDup_append; [|apply NoDup_map_on|]; try now apply select_NoDup.
    + intros e f _ _ E. now rewrite <- (cross_cross e), E, cross_cross.
    + intros e (E & _)%in_class_In (f & <- & (I & _)%in_class_In)%in_map_iff.
      destruct (is_diagonal _ _ _ P f I) as (x & s & -> & _). rewrite cross_diagonal in E.
      now apply (never_both _ _ _ P x s).
  - intro e. rewrite in_app_iff, in_map_iff. split.
    + intros [E|(f & <- & ((x & s & -> & X)%(is_diagonal _ _ _ P) & H)%in_class_In)];
        [now apply (class_lines _ _ d)|].
      apply lines_In; auto. exists x, (other s). rewrite cross_diagonal, parity_other. intuition lia.
    + intros (x & s & -> & (t & T)%F%filled_iff & H)%lines_In; auto.
      assert (t = s \/ t = other s) as [-> | ->] by (destruct s, t; auto); [left; now apply in_class_In|].
      right. exists (cross (diagonal x s)). rewrite cross_cross, in_class_In, cross_diagonal, parity_other.
      intuition lia.
Qed.

Section Duality.
  Variables rows cols k : Z.
  Hypotheses (Rows : 0 < rows) (Cols : 0 < cols) (Kind : is_kind k).
  Notation ring := (ring rows cols k).
  Notation V := (nodes rows cols k).
  Notation W := (outer :: nodes rows cols (1 - k)).

  (* Each edge of the first class, with the edge of the other that crosses it. *)
  Definition pairs (some : list edge) (arcs : list (edge * cell)) :=
    map (fun e => (e, cross e)) some ++ map (fun t => (fst t, spoke t)) arcs.

  Lemma pairs_fst some arcs : map fst (pairs some arcs) = some ++ map fst arcs.
  Proof. unfold pairs. now rewrite map_app, !map_map, map_id. Qed.

  Lemma pairs_snd some arcs : map snd (pairs some arcs) = map cross some ++ map spoke arcs.
  Proof. unfold pairs. now rewrite map_app, !map_map. Qed.

  Lemma ring_nodes t : In t ring ->
    In (fst (fst t)) V /\ In (snd (fst t)) V /\ In (snd t) (nodes rows cols (1 - k)) /\ on_boundary rows cols (snd t).
  Proof.
    destruct t as [[a c] b]. intros (A & P & -> & ->)%ring_In. destruct (next_rim _ _ Rows Cols _ A) as (B & Q).
    destruct (next_rim _ _ Rows Cols _ B) as (C & R). apply select_In in A, B, C. cbn [fst snd]. rewrite !nodes_In.
    intuition lia.
  Qed.

  Lemma cuts_cross_evenly : orthogonal fst snd (pairs (lines rows cols k) ring).
  Proof.
    intros f g. set (h p := if holds (parity p = k) then f p else xorb (g outer) (g p)).
    assert (F : forall p, parity p = k -> f p = h p) by (intro p; unfold h; now destruct (holdsP (parity p = k))).
    assert (G : forall p, parity p = 1 - k -> g p = xorb (g outer) (h p)).
    { intro p. unfold h. destruct (holdsP (parity p = k)); [lia|]. now destruct (g outer), (g p). }
    unfold pairs, lines. rewrite total_app, !total_map. cbn [fst snd].
    pose proof (green _ _ Rows Cols h) as Green. rewrite <- (total_steps _ _ Rows Cols _ k Kind) in Green.
    match goal with |- (?a + ?b) mod 2 = 0 => enough (a mod 2 = b mod 2) by div_lia end.
    etransitivity; [|etransitivity; [exact Green|]]; apply total_mod.
    - intros x _. pose proof (proj2 (slope_in_iff k x _ Kind) eq_refl) as P. rewrite cross_diagonal. unfold changes.
      rewrite !F, (G (fst _)), (G (snd _)) by (rewrite ?parity_ends, ?parity_other; lia).
      destruct (slope_in k x), (g outer); cbn [other]; now destruct (h _), (h _), (h _), (h _).
    - intros [[a c] b] I. destruct (ring_nodes _ I) as ((_ & A)%nodes_In & (_ & C)%nodes_In & (_ & B)%nodes_In & _).
      apply ring_In in I as (_ & _ & Eb & Ec). unfold changes, side, spoke. cbn [fst snd] in *.
      rewrite <- Eb, <- Ec, !F, (G b) by auto. now destruct (g outer), (h a), (h b), (h c).
  Qed.

  Lemma sizes : size V + size W = size (lines rows cols k) + size ring + 2.
  Proof.
    unfold lines. rewrite size_cons, !size_nodes, size_map, size_cells, size_ring by (auto; lia). div_lia.
  Qed.

  Lemma V_nonempty : V <> [].
  Proof.
    enough (I : In (0, k) V) by (intro E; now rewrite E in I).
    rewrite nodes_In, points_In. unfold parity. red in Kind. cbn [fst snd]. div_lia.
  Qed.

  Lemma V_rank some arcs : incl some (lines rows cols k) -> incl arcs ring -> let g := some ++ map fst arcs in
    within g V /\ rank g <= size V - 1 /\ (rank g = size V - 1 <-> in_one_piece g V).
  Proof.
    intros S A g. enough (within g V) by auto using rank_spanning, nodes_NoDup, V_nonempty.
    intros e [E%S%lines_within|(t & <- & T%A%ring_nodes)%in_map_iff]%in_app_or; tauto.
  Qed.

  Lemma W_rank some arcs : incl some (lines rows cols (1 - k)) -> incl arcs ring -> let g := some ++ map spoke arcs in
    within g W /\ rank g <= size W - 1 /\ (rank g = size W - 1 <-> in_one_piece g W).
  Proof.
    intros S A g. enough (within g W).
    { split; auto. apply rank_spanning; try easy. constructor; [|apply nodes_NoDup].
      rewrite nodes_In, points_In. simpl. lia. }
    intros e [E%S%lines_within|(t & <- & T%A%ring_nodes)%in_map_iff]%in_app_or; auto; cbn [In spoke fst snd]; tauto.
  Qed.

  Lemma boundary_spoke p :
    In p (nodes rows cols (1 - k)) -> on_boundary rows cols p -> In (outer, p) (map spoke ring).
  Proof.
    intros (I & P)%nodes_In B. assert (R : In p (rim rows cols)) by now apply select_In.
    rewrite <- (next_permutes _ _ Rows Cols) in R. apply in_map_iff in R as (a & <- & A).
    destruct (next_rim _ _ Rows Cols _ A). apply in_map_iff. eexists ((a, _), _). split; [reflexivity|].
    apply ring_In. repeat split; auto. lia.
  Qed.

  Lemma pairs_rank T U : Permutation (T ++ U) (pairs (lines rows cols k) ring) ->
    size T + size U = size V + size W - 2 /\ size T - rank (map fst T) = size W - 1 - rank (map snd U).
  Proof.
    intro P. pose proof (perm_trans (Permutation_app_comm U T) P) as Q.
    pose proof (orthogonal_rank _ _ _ _ (orthogonal_perm _ _ _ _ P cuts_cross_evenly)) as One.
    pose proof (orthogonal_rank _ _ _ _ (orthogonal_perm _ _ _ _ Q (orthogonal_sym _ _ _ cuts_cross_evenly))) as Two.
    rewrite (rank_perm _ _ (Permutation_map snd P)), pairs_snd in One.
    rewrite (rank_perm _ _ (Permutation_map fst Q)), pairs_fst in Two.
    replace (map cross (lines rows cols k)) with (lines rows cols (1 - k)) in One.
    2:{ unfold lines. rewrite map_map. apply map_ext. intro. now rewrite cross_diagonal, slope_in_dual. }
    rewrite (proj2 (proj2 (proj2 (V_rank _ _ (incl_refl _) (incl_refl _))))) in Two.
    rewrite (proj2 (proj2 (proj2 (W_rank _ _ (incl_refl _) (incl_refl _))))) in One.
    - apply size_perm in P. unfold pairs in P. rewrite !size_app, !size_map in P. pose proof sizes. lia.
    - set (g := _ ++ _). apply (one_piece_from _ outer).
      intros p [<-|I]; [constructor|]. assert (B : In (0, 1 - k) (nodes rows cols (1 - k))).
      { rewrite nodes_In, points_In. unfold parity. red in Kind. cbn [fst snd]. div_lia. }
      apply connected_trans with (0, 1 - k).
      + apply connected_link. left. apply in_or_app. right. apply boundary_spoke; auto. now do 2 left.
      + eapply connected_incl; [apply incl_appl, incl_refl | apply class_connected; auto].
    - intros p q X Y. eapply connected_incl; [apply incl_appl, incl_refl | now apply class_connected].
  Qed.

  Theorem duality_rank d used unused : full rows cols d -> NoDup d -> Permutation (used ++ unused) ring ->
    let tree := in_class k d ++ map fst used in let cotree := in_class (1 - k) d ++ map spoke unused in
    size tree + size cotree = size V + size W - 2 /\ size tree - rank tree = size W - 1 - rank cotree.
  Proof.
    intros F N P. cbv zeta. set (T := pairs (in_class k d) used).
    set (U := pairs (map cross (in_class (1 - k) d)) unused).
    replace (in_class k d ++ _) with (map fst T) by apply pairs_fst.
    replace (in_class (1 - k) d ++ _) with (map snd U).
    2:{ unfold U. now rewrite pairs_snd, map_map, (map_ext _ _ cross_cross), map_id. }
    rewrite !size_map. apply pairs_rank. unfold T, U, pairs.
    rewrite <- P, <- (full_lines _ _ _ _ Kind F N), !map_app, <- !app_assoc.
    apply Permutation_app_head, Permutation_app_swap_app.
  Qed.
End Duality.
