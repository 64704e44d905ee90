(* A clue's degree depends on its own cells alone, and Theorem 3.1 fills the rest. *)
From Lemmata Require Import SlantSearch SlantProofs.

Theorem filled_clues_repaired : SlantAlgorithms.filled_clues_repaired.
Proof.
  intros rows cols clues d (P & A & F & M). pose proof (greedy_solution _ _ _ (fun _ => Falling) P A) as S.
  assert (I : incl d (extend rows cols d)) by apply greedy_grows. split; [|split]; auto.
  intros k K. rewrite <- (M k K). symmetry. apply (touching_kept rows cols); eauto. apply S.
Qed.

Lemma part_settles rows cols clues d part :
  solves rows cols clues d -> incl part d -> clues_filled rows cols clues part -> settles rows cols clues part.
Proof.
  intros ((P & _ & A) & M) I F. split; [|split; [|split]]; eauto using partial_incl, acyclic_incl.
  intros k K. rewrite <- (M k K). eauto using touching_kept.
Qed.

(* The four diagonals that avoid a point form a square, and any three of them a path. *)
Theorem zero_on_boundary : SlantAlgorithms.zero_on_boundary.
Proof.
  intros rows cols [r c] P%points_In. cbn [fst snd] in P.
  set (n := (r - 1, c)). set (w := (r, c - 1)). set (e := (r, c + 1)). set (s := (r + 1, c)).
  assert (Ne : n <> w /\ n <> e /\ n <> s /\ w <> e /\ w <> s /\ e <> s) by (repeat split; intros [=]; lia).
  assert (E : map away (corners (r, c)) = [(n, w); (n, e); (w, s); (e, s)]).
  { unfold away. cbn [map corners fst snd other diagonal]. now rewrite !Z.sub_add. }
  assert (Leaf : forall (g : list edge) p q, acyclic g -> p <> q -> ~ In p (ends g) \/ ~ In q (ends g) ->
    acyclic ((p, q) :: g)).
  { assert (End : forall (g : list edge) p q, connected g p q -> p = q \/ In q (ends g)).
    { intros g p q [|y z _ [L|L]]; auto; right; apply ends_In; eexists; split; eauto. }
    intros g p q A N H. apply acyclic_cons; auto. intro C. pose proof (End _ _ _ C). apply connected_sym, End in C.
    cbn [fst snd] in *. intuition congruence. }
  destruct (holdsP (on_boundary rows cols (r, c))) as [B|B]; unfold on_boundary in *; cbn [In fst snd] in *.
  - split; auto. intros _. assert (Half : exists a b, In a (corners (r, c)) /\ In b (corners (r, c)) /\
      incl (cells_at rows cols (r, c)) [a; b] /\ acyclic [away a; away b]).
    { injection E as E1 E2 E3 E4.
      destruct B as [[B|[B|[]]]|[B|[B|[]]]];
        [exists (r, c - 1, Rising), (r, c, Falling) | exists (r - 1, c - 1, Falling), (r - 1, c, Rising)
        | exists (r - 1, c, Rising), (r, c, Falling) | exists (r - 1, c - 1, Falling), (r, c - 1, Rising)];
        (split; [|split; [|split]]); try (simpl; tauto);
        try (intros k ([<-|[<-|[<-|[<-|[]]]]] & X%cells_In)%cells_at_In; red in X; cbn [fst snd In] in *; auto; lia);
        unfold away; cbn [fst snd other diagonal]; repeat apply Leaf; try easy; cbn [ends map app In fst snd];
        rewrite ?pair_equal_spec; lia. }
    destruct Half as (a & b & _ & _ & I & A). exact (acyclic_incl _ _ (incl_map away I) A).
  - split; [|tauto]. intro A. exfalso. rewrite cells_at_inside in A by lia.
    rewrite E in A. apply (A _ (or_introl eq_refl)). cbn [fst snd]. clearbody n w e s.
    apply connected_trans with e; [|apply connected_trans with s; [|apply connected_sym]];
      apply connected_link; left; apply select_In; (split; [simpl; auto | intuition congruence]).
Qed.

Lemma forcing_decides rows cols clues :
  (forall k, In k clues -> snd k = 0 \/ snd k = size (cells_at rows cols (fst k))) ->
    decides rows cols clues (forcing rows cols clues).
Proof.
  intro H. set (own (k : cell * Z) := if snd k =? 0 then away else towards).
  assert (F : forall e, In e (forced rows cols clues) <-> exists k, In k clues /\
    In e (map (own k) (cells_at rows cols (fst k)))).
  { intro e. unfold forced, own. rewrite in_flat_map.
    split; intros (k & K & E); exists k; split; auto; specialize (H k K);
      destruct (Z.eqb_spec (snd k) 0), (Z.leb_spec (size (cells_at rows cols (fst k))) (snd k)); auto; lia. }
  assert (Own : forall k j, In k clues -> In j (cells_at rows cols (fst k)) -> In (own k j) (forced rows cols clues))
    by (intros; apply F; eauto using in_map).
  unfold forcing. cbv zeta. case_holds.
  - destruct a as (P & A). apply filled_clues_repaired. split; [|split; [|split]]; auto.
    + intros k K j J%(Own k _ K). apply filled_at. unfold own in J. destruct (_ =? _); auto.
    + intros k K. rewrite (touching_cells _ _ _ _ P), (total_ext _ (fun _ => if snd k =? 0 then 0 else 1)),
        total_const.
      * specialize (H k K). destruct (Z.eqb_spec (snd k) 0); lia.
      * intros j J%(Own k _ K). pose proof (one_way _ _ _ j P). unfold own in J. destruct (_ =? _); case_holds; tauto.
  - intros d ((P & Full & A) & M). enough (incl (forced rows cols clues) d) by eauto using partial_incl, acyclic_incl.
    intros e (k & K & (j & <- & J)%in_map_iff)%F. specialize (M k K). specialize (H k K).
    rewrite (touching_cells _ _ _ _ P) in M.
    assert (E : In (towards j) d \/ In (away j) d) by (apply filled_at, Full; now apply cells_at_In in J).
    set (f j := Z.b2z (holds (In (towards j) d))) in M.
    assert (Bit : forall j, 0 <= f j <= 1) by (intro; unfold f; now case_holds).
    assert (T : f j = if snd k =? 0 then 0 else 1).
    { destruct (Z.eqb_spec (snd k) 0); [symmetry; apply (total_tight (fun _ => 0) f) with (3 := J)
        | apply (total_tight f (fun _ => 1)) with (3 := J)];
        try (intros; apply Bit); rewrite total_const; lia. }
    revert T. unfold f, own. destruct (_ =? _); case_holds; easy || tauto.
Qed.

Lemma within_cells rows cols clues k :
  ~ overfull rows cols clues -> In k clues -> snd k <= size (cells_at rows cols (fst k)).
Proof. intros N K. apply Z.nlt_ge. intro. apply N. now exists k. Qed.

Theorem cor_3_3_forcing_repaired : SlantAlgorithms.cor_3_3_forcing_repaired.
Proof.
  intros rows cols clues H N. apply forcing_decides. intros k K. specialize (H k K).
  pose proof (within_cells _ _ _ k N K). pose proof (size_cells_at rows cols (fst k)). lia.
Qed.

Theorem cor_3_3_extended : SlantAlgorithms.cor_3_3_extended.
Proof.
  intros rows cols clues H. unfold solve_forced. destruct (holdsP (overfull rows cols clues)) as [(k & K & Over)|N].
  - intros d ((P & _) & M). rewrite <- (M k K), (touching_cells _ _ _ _ P), size_total in Over.
    apply Z.lt_nge in Over. apply Over, total_le. intros. now case_holds.
  - apply forcing_decides. intros k K. specialize (H k K).
    pose proof (within_cells _ _ _ k N K). pose proof (size_cells_at rows cols (fst k)). lia.
Qed.

Theorem cor_3_3 : SlantAlgorithms.cor_3_3.
Proof. intros rows cols clues H. apply cor_3_3_extended. intros k K%H. tauto. Qed.

Lemma size_flat_map {A B} (f : A -> list B) n l : (forall x, size (f x) <= n) -> size (flat_map f l) <= n * size l.
Proof.
  intro H. induction l as [|x l IH]; cbn [flat_map]; [cbn; lia|]. rewrite size_app, size_cons. specialize (H x). lia.
Qed.

Theorem sparse : SlantAlgorithms.sparse.
Proof.
  intros rows cols clues d S N part. pose proof S as ((P & Full & _) & _).
  assert (T : settles rows cols clues part).
  { apply (part_settles _ _ _ d); auto; [now intros e (E & _)%select_In|]. intros k K j J.
    pose proof J as (_ & (s & I)%Full%filled_iff)%cells_at_In. apply filled_iff. exists s. apply select_In.
    split; auto.
    exists k. split; auto. exists j. split; auto. apply filled_iff. exists s. now left. }
  split; [|split; [|apply filled_clues_repaired]; auto].
  set (pick j := if holds (In (towards j) d) then towards j else away j).
  transitivity (size (flat_map (fun k : cell * Z => map pick (cells_at rows cols (fst k))) clues)).
  - apply size_incl; [now apply select_NoDup|]. intros e (E & k & K & j & J & F%filled_at)%select_In.
    apply in_flat_map. exists k. split; auto. apply in_map_iff. exists j. split; auto. unfold pick.
    pose proof (one_way _ _ _ j P). destruct F as [[->|[]]|[->|[]]]; case_holds; tauto.
  - apply size_flat_map. intro. rewrite size_map. apply size_cells_at.
Qed.

Theorem fpt : SlantAlgorithms.fpt.
Proof.
  intros rows cols groups Apart clues. assert (Six : forall p n, size (ways (cells_at rows cols p) n) <= 6)
    by auto using few_ways, size_cells_at.
  split; [|split; [|split]]; auto.
  - intro g. generalize (@nil edge). induction g as [|k g IH]; intro d; [easy|]. cbn [table].
    pose proof (size_nonneg g). assert (0 <= 6 ^ size g) by now apply Z.pow_nonneg.
    rewrite size_cons, Z.pow_add_r, (size_flat_map _ (6 ^ size g));
      [specialize (Six (fst k) (snd k)); nia | | easy..].
    intro w. case_holds; auto.
  - intros g G E d (S & M).
    destruct (table_complete rows cols d g) with (d := @nil edge) as (part & T); [|easy | now rewrite E in T].
    split; auto. intros k K. apply M, in_concat. eauto.
  - intros parts H. now apply filled_clues_repaired, groups_settle.
Qed.
