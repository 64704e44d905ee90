(* A subgraph of degree 2 is connected exactly if its drawing has no cycle.

   If it is connected, then "all points near this vertex are joined to the boundary" passes along it
   from the exits, and a filled board whose points all reach the boundary has no cycle. If it is not,
   some piece misses the cut, and by the handshake lemma each wire of that piece lies on a cycle. *)
From Lemmata Require Import SlantProofs SlantForests SlantClues SlantHubs.

Lemma handshake r c cycle (f : cell -> bool) : subgraph r c cycle -> NoDup cycle ->
  (forall u, In u (cells r c) -> degree cycle u = 2) ->
    total (fun w => Z.b2z (xorb (f (fst w)) (f (snd w)))) cycle mod 2 = 0.
Proof.
  intros Sub N Two. set (at_ (u : cell) (w : edge) := Z.b2z (holds (u = fst w)) + Z.b2z (holds (u = snd w))).
  rewrite (total_mod _ (fun w => total (fun u => Z.b2z (f u) * at_ u w) (cells r c))).
  - rewrite total_swap, (total_ext _ (fun u => 2 * Z.b2z (f u))), total_scale; [div_lia|].
    intros u U. rewrite total_scale, Z.mul_comm, <- (Two u U). f_equal.
    transitivity (count (fun w => In w (around u)) cycle).
    + rewrite count_total. apply total_ext. intros w W. pose proof (around_touches _ _ _ _ u Sub W).
      assert (fst w <> snd w).
      { destruct (subgraph_edge _ _ _ _ Sub W) as ([] & [] & -> & _); intros [=]; lia. }
      assert (Sym : forall v : cell, v = u <-> u = v) by now split. rewrite !Sym in H.
      unfold at_. repeat case_holds; trivial; exfalso; tauto || congruence.
    + apply size_perm, NoDup_Permutation; auto using select_NoDup, around_NoDup. intro w. rewrite !select_In. tauto.
  - intros w (U%cells_In & V%cells_In & _)%Sub.
    rewrite (total_ext _ (fun u =>
      Z.b2z (f (fst w)) * Z.b2z (holds (u = fst w)) + Z.b2z (f (snd w)) * Z.b2z (holds (u = snd w)))).
    + rewrite total_add, !total_scale, !total_one by apply cells_NoDup. repeat case_holds; try easy.
      now destruct (f _), (f _).
    + intros u _. unfold at_.
      repeat case_holds; cbn [Z.b2z]; try subst u; try replace (snd w) with (fst w) by assumption; lia.
Qed.

Section Cycle.
  Variables (r c : Z) (cycle : list edge).
  Hypotheses (R : 0 < r) (C : 0 < c) (Sub : subgraph r c cycle) (Two : forall u, In u (cells r c) ->
    degree cycle u = 2).
  Notation rows := (12 * r - 8).
  Notation cols := (12 * c - 8).
  Notation d := (draw rows cols (drawn (state cycle))).

  Lemma origin : In (0, 0) (cells r c).
  Proof. apply cells_In. red. simpl. lia. Qed.

  Lemma has_cut : In cut cycle.
  Proof. apply (cut_needed r c); auto. rewrite Two; [lia | apply origin]. Qed.

  Lemma connected_acyclic : in_one_piece cycle (cells r c) -> acyclic d.
  Proof.
    intro One. apply (acyclic_reaches rows cols); [lia | lia | apply draw_full | apply draw_NoDup|].
    set (T p := In p (points rows cols) -> reaches rows cols d p).
    assert (Out : forall p, ~ (0 < fst p < rows /\ 0 < snd p < cols) -> T p).
    { intros p N P%points_In. exists p. split; [constructor|]. unfold on_boundary. cbn [In]. lia. }
    assert (Keeps : forall x, let e := diagonal x (drawn (state cycle) x) in T (fst e) <-> T (snd e)).
    { intros x e. destruct (holdsP (on_grid rows cols x)) as [X|X].
      - assert (J : joins d e) by now apply connected_edge, draw_In.
        apply cells_In, (diagonal_points _ _ _ (drawn (state cycle) x)) in X as (A & B).
        split; intros H _; [destruct (H A) as (q & ? & ?) | destruct (H B) as (q & ? & ?)];
          exists q; eauto using connected_trans, connected_sym.
      - unfold on_grid in X. subst e.
        split; intros _; apply Out; destruct (drawn _ x), x; cbn [diagonal fst snd] in *; lia. }
    set (Q := at_hubs T). assert (Far : forall u, ~ on_grid r c u -> Q u).
    { intros u U p P. apply Out. unfold on_grid in U. coordinates.
      assert (-4 <= fst p <= 8 /\ -4 <= snd p <= 8); [revert p P; by_running | lia]. }
    assert (Step : forall u v w, on_grid r c u -> In w (around u) -> state cycle w = true -> w = (u, v) \/
      w = (v, u) -> Q v -> Q u).
    { intros u v w U. apply (next_hubs T _ Keeps).
      rewrite (state_degree r c), Two; auto using has_cut. now apply cells_In. }
    assert (Exit : forall j, on_grid r c (0, j) -> In ((-1, j), (0, j)) exits -> Q (0, j)).
    { intros j U E. apply (Step _ (-1, j) ((-1, j), (0, j))); auto; [simpl; auto | apply state_true; auto|].
      apply Far. unfold on_grid. simpl. lia. }
    destruct (Sub _ has_cut) as (Q0%Exit & Q1%Exit & _); [|simpl; auto..].
    assert (All : forall u, In u (cells r c) -> Q u).
    { intros u U. apply (connected_keeps Q cycle (0, 0) u); auto using origin. intros w W.
      destruct (holdsP (w = cut)) as [->|N]; [cbn [cut fst snd]; tauto|]. destruct (Sub w W) as (A & B & _).
      split; apply (Step _ _ w); auto using surjective_pairing; try (apply state_true; auto);
        apply (around_touches _ _ _ _ _ Sub W); auto. }
    apply (everywhere T _ Keeps). intro u.
    destruct (holdsP (on_grid r c u)); [now apply All, cells_In | now apply Far].
  Qed.

  (* The wire [w] joins the far end of its stub to its second vertex without any stub. *)
  Lemma wire_joins w w' : In w cycle -> w <> cut -> In w' cycle -> let e := towards (stub w) in
    In e d /\ fst e = vertex (fst w) /\
    connected (select (fun f => f <> towards (stub w')) d) (snd e) (vertex (snd w)).
  Proof.
    intros W N W' e. assert (On : state cycle w = true) by (apply state_true; auto).
    destruct (subgraph_edge _ _ _ _ Sub W) as (a & u & -> & U & V).
    destruct (subgraph_edge _ _ _ _ Sub W') as (a' & u' & -> & _).
    split; [apply (stub_draw r c cycle); auto; unfold read_off; now rewrite stub_drawn|].
    destruct (wire_leads a) as (Start & Leads). set (e0 := towards (stub (after a (0, 0)))) in *.
    replace e with (near u (fst e0), near u (snd e0)) by (unfold e; rewrite stub_near; symmetry; apply diagonal_near).
    clear e. cbn [fst snd]. rewrite Start. split; [reflexivity|].
    replace (vertex (snd (after a u))) with (near u (vertex (snd (after a (0, 0))))) by (destruct a; same_place).
    match goal with |- connected ?g ?p _ =>
      apply (connected_keeps (fun q => connected g p (near u q))) with (2 := Leads) end;
      [|constructor].
    apply (certain_keeps _ _ (state cycle)); [intros w [<-|[]]; now rewrite shift_after, plus_0|].
    intros x (X & Ne)%select_In Own e. match goal with |- connected ?g _ _ <-> _ => enough (joins g e) end;
      [split; eauto using connected_trans, connected_sym|].
    apply connected_edge, select_In. split.
    - apply draw_In. split; auto. unfold on_grid in *. destruct a; apply box_In in X; coordinates; lia.
    - intros (E & _)%diagonal_injective. rewrite E in Own. destruct (Own _ (stub_wire a' u')) as [S|[]].
      rewrite shift_after, plus_0 in S. rewrite <- S, stub_near in E. apply Ne. destruct x, (fst (stub _)).
      coordinates. rewrite pair_equal_spec in *. lia.
  Qed.

  Lemma acyclic_connected : acyclic d -> in_one_piece cycle (cells r c).
  Proof.
    intro A. apply (one_piece_from _ (0, 0)).
    intros u U. destruct (holdsP (connected cycle (0, 0) u)) as [|Far]; auto. exfalso.
    assert (Along : forall w, In w cycle -> connected cycle (0, 0) (fst w) <-> connected cycle (0, 0) (snd w)).
    { intros w J%connected_edge. split; eauto using connected_trans, connected_sym. }
    assert (E : In u (ends cycle)) by (rewrite (ends_degree r c), Two; auto; lia).
    apply ends_In in E as (w & W & E).
    assert (Away : ~ connected cycle (0, 0) (fst w)) by (pose proof (Along w W); intuition congruence).
    set (rest := select (fun f => f <> towards (stub w)) d).
    set (f v := holds (~ connected cycle (0, 0) v /\ connected rest (vertex (fst w)) (vertex v))).
    set (once := without_repeats cycle).
    assert (H : total (fun w => Z.b2z (xorb (f (fst w)) (f (snd w)))) once mod 2 = 0).
    { apply (handshake r c); [now intros v V%nodup_In%Sub | apply NoDup_nodup|]. intros v <-%Two. unfold degree.
      rewrite !count_total. apply total_ext. intros. f_equal. apply holds_iff, nodup_In. }
    rewrite (total_ext _ (fun v => Z.b2z (holds (v = w)))), total_one in H; [|apply NoDup_nodup|].
    { now rewrite (proj2 (holds_true _)) in H by now apply nodup_In. }
    intros v V%nodup_In. f_equal. pose proof (Along v V). unfold f. destruct (holdsP (v = cut)) as [->|N].
    { pose proof (here cycle (0, 0)). cbn [cut fst snd] in *. repeat case_holds; trivial; try tauto. now subst w. }
    destruct (wire_joins v w V N W) as (I & Start & Leads). fold rest in Leads. destruct (holdsP (v = w)) as [->|Ne].
    - specialize (A _ I). fold rest in A. rewrite Start in A. pose proof (here rest (vertex (fst w))).
      assert (~ connected rest (vertex (fst w)) (vertex (snd w))) by eauto using connected_trans, connected_sym.
      repeat case_holds; tauto.
    - assert (J : connected rest (vertex (fst v)) (vertex (snd v))).
      { eapply connected_trans; [|exact Leads]. rewrite <- Start. apply connected_edge, select_In. split; auto.
        intros (S & _)%diagonal_injective. apply (f_equal wire_at) in S.
        destruct (subgraph_edge _ _ _ _ Sub V) as (? & ? & -> & _), (subgraph_edge _ _ _ _ Sub W) as (? & ? & -> & _).
        rewrite !stub_wire in S. congruence. }
      rewrite (holds_iff _ (~ connected cycle (0, 0) (snd v) /\ connected rest (vertex (fst w)) (vertex (snd v))));
        [apply xorb_nilpotent|].
      split; intros (? & ?); (split; [tauto | eauto using connected_trans, connected_sym]).
  Qed.
End Cycle.

Theorem low_degree : SlantReduction.low_degree.
Proof.
  intros r c g N. unfold puzzle. cbv zeta. case_holds; [easy|]. repeat split.
  - intros d ((P & _) & M). specialize (M _ (or_introl eq_refl)). revert M. unfold touching. rewrite count_total.
    cbn [corners total fst snd]. case_holds; [|repeat case_holds; easy].
    apply (is_diagonal _ _ _ P) in i as (x & s & (<- & _)%diagonal_injective & [[=]|[]]).
  - intros cycle (I & Two & _). apply N. intros u <-%Two. unfold degree. rewrite !count_total. apply total_le.
    intros w _. specialize (I w). repeat case_holds; easy || tauto.
Qed.

Theorem reduction : SlantReduction.reduction.
Proof.
  intros r c g R C Sub. pose proof (low_degree r c g) as Low. unfold puzzle in *. cbv zeta in *.
  destruct (holdsP (proper r c g)) as [Proper|N].
  2:{ destruct (Low N) as (_ & _ & A & B). split; [easy|]. split; [now intros ? ?%B | now intros ? ?%A]. }
  split; [reflexivity|]. split.
  - intros cycle (I & Two & One). pose proof (subgraph_incl _ _ _ _ Sub I) as S.
    pose proof (has_cut r c cycle R C S Two) as Cut.
    split; [|now apply backward_forward]. split; [|now apply forward_meets].
    rewrite forward_draw. apply solution_full. split; [apply draw_full | now apply connected_acyclic].
  - intros d S. pose proof (forward_backward r c g Sub d S) as Same. split; auto. destruct S as ((_ & _ & A) & M).
    assert (I : incl (backward g d) g) by now intros w (W & _)%backward_In.
    assert (Cut : In cut (backward g d)).
    { apply backward_In. split; auto. now apply (cut_needed r c), Proper, origin. }
    apply (meets_same _ _ _ (conj (proj2 Same) (proj1 Same))) in M. rewrite forward_meets in M by auto.
    split; [|split]; auto. apply acyclic_connected; eauto using subgraph_incl.
    exact (acyclic_incl _ _ (proj1 Same) A).
Qed.
