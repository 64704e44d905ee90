(* The boundary of a board, the sizes of its two classes, and Green's theorem modulo 2. *)
From Lemmata Require Export SlantRank.
From Lemmata Require Import SlantProofs.

Definition is_kind k := k = 0 \/ k = 1.

Lemma parity_kind p : is_kind (parity p).
Proof. unfold is_kind, parity. div_lia. Qed.

Lemma parity_ends x s : parity (snd (diagonal x s)) = parity (fst (diagonal x s)).
Proof. destruct x, s; unfold parity; cbn [diagonal fst snd]; div_lia. Qed.

Lemma parity_other x s : parity (fst (diagonal x (other s))) = 1 - parity (fst (diagonal x s)).
Proof. destruct x, s; unfold parity; cbn [diagonal other fst snd]; div_lia. Qed.

Lemma slope_in_iff k x s : is_kind k -> (parity (fst (diagonal x s)) = k <-> s = slope_in k x).
Proof.
  unfold slope_in, is_kind. intro K. destruct (Z.eqb_spec (parity x) k), x, s; unfold parity in *;
    cbn [diagonal fst snd] in *; split; try easy; intro; div_lia || (exfalso; div_lia).
Qed.

Lemma slope_in_dual k x : is_kind k -> slope_in (1 - k) x = other (slope_in k x).
Proof.
  intro K. symmetry. apply slope_in_iff; [unfold is_kind in *; lia|].
  rewrite parity_other. f_equal. now apply slope_in_iff.
Qed.

Lemma nodes_In rows cols k p : In p (nodes rows cols k) <-> In p (points rows cols) /\ parity p = k.
Proof. unfold nodes. now rewrite select_In. Qed.

Lemma nodes_NoDup rows cols k : NoDup (nodes rows cols k).
Proof. apply select_NoDup, cells_NoDup. Qed.

Lemma lines_In rows cols k e : is_kind k -> (In e (lines rows cols k) <->
  exists x s, e = diagonal x s /\ In x (cells rows cols) /\ parity (fst e) = k).
Proof.
  intro K. unfold lines. rewrite in_map_iff. split.
  - intros (x & <- & X). exists x, (slope_in k x). now rewrite slope_in_iff.
  - intros (x & s & -> & X & ->%slope_in_iff); eauto.
Qed.

Lemma lines_NoDup rows cols k : NoDup (lines rows cols k).
Proof. apply NoDup_map_on, cells_NoDup. now intros x y _ _ (E & _)%diagonal_injective. Qed.

Lemma ring_NoDup rows cols k : NoDup (ring rows cols k).
Proof. apply NoDup_map_on, select_NoDup, nodes_NoDup. now intros p q _ _ [=]. Qed.

Lemma diagonal_points rows cols x s : In x (cells rows cols) ->
  In (fst (diagonal x s)) (points rows cols) /\ In (snd (diagonal x s)) (points rows cols).
Proof. rewrite cells_In, !points_In. unfold on_grid. destruct x, s; simpl; lia. Qed.

Lemma lines_within rows cols k : is_kind k -> within (lines rows cols k) (nodes rows cols k).
Proof.
  intros K e (x & s & -> & X%(diagonal_points _ _ _ s) & P)%lines_In; auto.
  rewrite !nodes_In, parity_ends. tauto.
Qed.

Lemma size_nodes rows cols k : 0 <= rows -> 0 <= cols -> is_kind k ->
  size (nodes rows cols k) = ((rows + 1) * (cols + 1) + 1 - k) / 2.
Proof.
  intros R C K. unfold nodes, points. rewrite size_select, count_total.
  rewrite (telescope_cells (fun r c => (r * c + 1 - k) / 2)); try lia; [red in K; div_lia|].
  intros r c. destruct (holdsP (parity (r, c) = k)); unfold parity in *; cbn [fst snd Z.b2z] in *;
    destruct (Z.Even_or_Odd r) as [(a & ->)|(a & ->)], (Z.Even_or_Odd c) as [(b & ->)|(b & ->)], K as [-> | ->];
      div_lia.
Qed.

Definition side (h : cell -> bool) p q := Z.b2z (h p && h q).

Ltac step := cbn [diagonal fst snd]; repeat apply f_equal2 with (f := @pair _ _); try reflexivity; div_lia.

Section Rim.
  Variables rows cols : Z.
  Hypotheses (Rows : 0 < rows) (Cols : 0 < cols).
  Notation next := (next rows cols).

  Lemma class_connected k : is_kind k -> in_one_piece (lines rows cols k) (nodes rows cols k).
  Proof.
    intro K. enough (H : forall n, 0 <= n -> forall r c, r + c = n -> In (r, c) (nodes rows cols k) ->
      connected (lines rows cols k) (0, k) (r, c)).
    { apply (one_piece_from _ (0, k)). intros [r c] I. apply (H (r + c)); auto.
      rewrite nodes_In, points_In in I. simpl in I. lia. }
    assert (Step : forall r c s p q, diagonal (r, c) s = (p, q) -> 0 <= r < rows -> 0 <= c < cols -> parity p = k ->
      connected (lines rows cols k) p q).
    { intros r c s p q E R C P. apply connected_link. left. apply lines_In; auto.
      exists (r, c), s. now rewrite cells_In. }
    refine (Zlt_0_ind _ _). intros n IH _ r c <-. setoid_rewrite nodes_In in IH. setoid_rewrite points_In in IH.
    rewrite nodes_In, points_In. unfold parity in *. cbn [fst snd] in *. intros (B & P).
    assert (Cases : (0 < r /\ 0 < c) \/ (r = 0 /\ c = k) \/ (r = 1 /\ c = 0) \/ (r = 0 /\ 2 <= c) \/
      (2 <= r /\ c = 0)) by div_lia.
    destruct Cases as [H|[(-> & ->)|[(-> & ->)|[(-> & H)|(H & ->)]]]]; [|constructor|..].
    - apply connected_trans with (r - 1, c - 1); [apply (IH (r + c - 2)) | apply (Step (r - 1) (c - 1) Falling)];
        step.
    - apply (Step 0 0 Rising); step.
    - apply connected_trans with (0, c - 2); [apply (IH (c - 2)); step|].
      apply connected_trans with (1, c - 1);
        [apply (Step 0 (c - 2) Falling) | apply connected_sym, (Step 0 (c - 1) Rising)]; step.
    - apply connected_trans with (r - 2, 0); [apply (IH (r - 2)); step|].
      apply connected_trans with (r - 1, 1); [apply (Step (r - 2) 0 Falling) | apply (Step (r - 1) 0 Rising)]; step.
  Qed.

  Definition rim := select (on_boundary rows cols) (points rows cols).

  Lemma rim_In p : In p rim <->
    (0 <= fst p <= rows /\ 0 <= snd p <= cols) /\ (fst p = 0 \/ fst p = rows \/ snd p = 0 \/ snd p = cols).
  Proof. unfold rim. rewrite select_In, points_In. unfold on_boundary. simpl. lia. Qed.

  Lemma next_cases r c : In (r, c) rim ->
    (r = 0 /\ 0 <= c < cols) /\ next (r, c) = (r, c + 1) \/ (c = cols /\ 0 <= r < rows) /\ next (r, c) = (r + 1, c) \/
    (r = rows /\ 0 < c <= cols) /\ next (r, c) = (r, c - 1) \/ (c = 0 /\ 0 < r <= rows) /\ next (r, c) = (r - 1, c).
  Proof.
    rewrite rim_In. unfold SlantClasses.next. cbn [fst snd]. intro.
    repeat case_holds; rewrite !pair_equal_spec; lia.
  Qed.

  Lemma next_rim p : In p rim -> In (next p) rim /\ parity (next p) = 1 - parity p.
  Proof.
    destruct p. intros [(H & ->)|[(H & ->)|[(H & ->)|(H & ->)]]]%next_cases;
      rewrite rim_In; unfold parity; cbn [fst snd]; div_lia.
  Qed.

  Lemma next_permutes : Permutation (map next rim) rim.
  Proof.
    apply NoDup_Permutation_bis; [|apply Nat2Z.inj_le, Z.eq_le_incl, eq_sym, size_map|].
    - apply NoDup_map_on; [|apply select_NoDup, cells_NoDup].
      intros [] [] [(H & ->)|[(H & ->)|[(H & ->)|(H & ->)]]]%next_cases
        [(G & ->)|[(G & ->)|[(G & ->)|(G & ->)]]]%next_cases; rewrite !pair_equal_spec; lia.
    - intros q (p & <- & P)%in_map_iff. now apply next_rim.
  Qed.

  Lemma total_rim f : total f rim =
    total (fun c => f (0, c) + f (rows, c + 1)) (range cols) +
      total (fun r => f (r, cols) + f (r + 1, 0)) (range rows).
  Proof.
    rewrite !total_add, <- (total_map (fun c => (0, c))), <- (total_map (fun c => (rows, c + 1))),
      <- (total_map (fun r => (r, cols))), <- (total_map (fun r => (r + 1, 0))), <- !total_app.
    pose proof range_NoDup as R.
    apply total_perm, NoDup_Permutation; [apply select_NoDup, cells_NoDup|..].
    - repeat apply NoDup_append; try (apply NoDup_map_on; auto; intros ? ? _ _ [=]; lia);
        intro p; rewrite ?in_app_iff, !in_map_iff; setoid_rewrite range_In; destruct p;
        setoid_rewrite pair_equal_spec; clear R; firstorder lia.
    - intros [r c]. rewrite rim_In, !in_app_iff, !in_map_iff. setoid_rewrite range_In. setoid_rewrite pair_equal_spec.
      cbn [fst snd]. clear R. split; [|firstorder lia]. intro H.
      assert (K : r = 0 /\ c < cols \/ r = rows /\ 0 < c \/ c = cols /\ r < rows \/ c = 0 /\ 0 < r) by lia.
      destruct K as [K|[K|[K|K]]];
        [left; left; exists c | left; right; exists (c - 1) | right; left; exists r | right; right; exists (r - 1)];
          lia.
  Qed.

  Lemma total_ring f k : total f (ring rows cols k) =
    total (fun a => if holds (parity a = k) then f ((a, next (next a)), next a) else 0) rim.
  Proof.
    unfold ring, rim, nodes. rewrite total_map, !total_select. apply total_ext. intros p _.
    now destruct (holds (parity p = k)), (holds (on_boundary rows cols p)).
  Qed.

  (* A sum along the boundary takes two steps for each edge of a ring. *)
  Lemma total_steps f k : is_kind k ->
    total (fun t => f (fst (fst t)) + f (snd t)) (ring rows cols k) = total f rim.
  Proof.
    intro K. rewrite total_ring. cbn [fst snd].
    set (own p := if holds (parity p = k) then f p else 0). set (rest p := f p - own p).
    rewrite (total_ext _ (fun p => own p + rest (next p))).
    - rewrite total_add, <- (total_map next), (total_perm _ _ _ next_permutes), <- total_add.
      apply total_ext. unfold rest. lia.
    - intros p (_ & P)%next_rim. unfold rest, own. pose proof (parity_kind p). unfold is_kind in *.
      destruct (holdsP (parity p = k)), (holdsP (parity (next p) = k)); lia.
  Qed.

  Lemma size_ring k : is_kind k -> size (ring rows cols k) = rows + cols.
  Proof.
    intro K. pose proof (total_steps (fun _ => 1) k K) as E. rewrite total_rim, !total_const in E.
    assert (R : forall n, 0 < n -> size (range n) = n).
    { intros. rewrite size_total, (total_ext _ (fun k => k + 1 - k)), (telescope (fun k => k)); lia. }
    rewrite !R in E; lia.
  Qed.

  Lemma ring_In k a b c : In ((a, c), b) (ring rows cols k) <-> In a rim /\ parity a = k /\ b = next a /\ c = next b.
  Proof.
    unfold ring, rim. rewrite in_map_iff. setoid_rewrite select_In. setoid_rewrite nodes_In. split.
    - intros (p & [= <- <- <-] & H). tauto.
    - intros (A & P & -> & ->). exists a. tauto.
  Qed.

  (* The product over a cell's diagonals is a sum over its sides, and inner sides cancel. *)
  Lemma green h :
    total (fun x => Z.b2z (changes h (diagonal x Falling) && changes h (diagonal x Rising))) (cells rows cols) mod 2
    = total (fun p => side h p (next p)) rim mod 2.
  Proof.
    set (H r c := side h (r, c) (r, c + 1)). set (V r c := side h (r, c) (r + 1, c)).
    rewrite (total_mod _ (fun x =>
      (H (fst x + 1) (snd x) - H (fst x) (snd x)) + (V (fst x) (snd x + 1) - V (fst x) (snd x)))).
    2:{ intros [r c] _. unfold H, V, side, changes. cbn [diagonal fst snd].
        now destruct (h (r, c)), (h (r + 1, c)), (h (r, c + 1)), (h (r + 1, c + 1)). }
    rewrite total_add, !total_cells, total_swap, total_rim. cbn [fst snd].
    rewrite Z.add_mod, (Z.add_mod (total _ (range cols))) by easy. do 2 f_equal; apply total_mod; intros k K%range_In.
    - rewrite (telescope (fun r => H r k)) by lia.
      destruct (next_cases 0 k) as [(_ & ->)|?]; [apply rim_In; simpl; lia| |lia].
      destruct (next_cases rows (k + 1)) as [?|[?|[(_ & ->)|?]]]; [apply rim_In; simpl|..]; try lia.
      unfold H, side. rewrite Z.add_simpl_r, (andb_comm (h (rows, k))). div_lia.
    - rewrite (telescope (V k)) by lia.
      destruct (next_cases k cols) as [?|[(_ & ->)|?]]; [apply rim_In; simpl|..]; try lia.
      destruct (next_cases (k + 1) 0) as [?|[?|[?|(_ & ->)]]]; [apply rim_In; simpl|..]; try lia.
      unfold V, side. rewrite Z.add_simpl_r, (andb_comm (h (k, 0))). div_lia.
  Qed.
End Rim.
