(* The tile's only number is 2, so the rules speak of five cells in a row. A state says which of the
   two cells before, this cell and the next are water. *)
From Lemmata Require Import Rules WaterWalk.

Notation window := (bool * bool * bool * bool)%type.
Definition windows : list window := let two := [false; true] in
  list_prod (list_prod (list_prod two two) two) two.
Definition wet (s : square) := holds (fst s = "~"%char).

(* Of five cells in a row, the middle one lies in a section of two. *)
Definition is_pair (v w y z : bool) := if w then negb y && z else v && y.

Definition may (s : square) (_ : bool) '((v, w, x, y) : window) '((w', x', y', z) : window) :=
  same (w, x, y, x) (w', x', y', wet s) && negb (w && x && y) && (holds (snd s = []) || is_pair v w y z).

Definition described := {|
  barred _ := false; numbered_regions := false;
  conditions _ numbers := if holds (numbers = []) then [] else [visited];
  states := length windows; step := relation_step windows may; once := [] |}.

Section Board.
  Variables (b : board) (d : list edge).
  Hypotheses (L : loop (rows b) (cols b) d)
    (Twos : forall x, on_grid (rows b) (cols b) x -> let s := square_at b x in
      snd s = [] \/ snd s = [2] /\ wet s = false).
  Notation W x := (wet (square_at b x)).
  Notation P := (prev d).
  Notation N := (next d).
  Notation dry := (fun a : edge => ~ water b (fst a) /\ ~ water b (snd a)).

  Lemma there_and_back x : visits d x -> N (P x) = x /\ P (N x) = x.
  Proof. intro V. split; [apply (next_is L), (prev_arc L), V | apply (prev_is L), next_arc, V]. Qed.

  Lemma dry_arc x y : dry (x, y) <-> W x = false /\ W y = false.
  Proof. unfold wet. rewrite <- !not_true_iff_false, !holds_true. reflexivity. Qed.

  Lemma section_of_two x : visits d x -> W x = false ->
    Z.of_nat (length (section b d x)) = 2 <->
      is_pair (W (P (P x))) (W (P x)) (W (N x)) (W (N (N x))) = true.
  Proof.
    intros V X. change (Z.of_nat _) with (@joined_cells (rows b) (cols b) d dry _ x).
    pose proof (prev_visits L x V) as VP. pose proof (next_visits L x V) as VN.
    destruct (there_and_back x V) as (NP & PN).
    assert (Three : forall y, visits d y -> connected (select dry d) x y -> W (P y) = false ->
      W y = false -> W (N y) = false ->
      3 <= @joined_cells (rows b) (cols b) d dry _ x).
    { intros y Y C A B E. pose proof (prev_arc L y Y) as I. pose proof (next_arc y Y) as J.
      pose proof (prev_not_next L y Y). pose proof (beside_other _ _ (arc_beside L _ _ I)).
      pose proof (beside_other _ _ (arc_beside L _ _ J)).
      apply (section_at_least L dry x [P y; y; N y]); [repeat constructor; simpl; intuition|].
      apply (kept_arc dry) in I, J; try now apply dry_arc.
      intros z [<-|[<-|[<-|[]]]]; (split; [auto using (prev_visits L), (next_visits L)|]);
        eauto using connected_trans, connected_sym. }
    assert (Two : forall y, visits d y -> x = y \/ x = N y -> W (P y) = true -> W y = false ->
      W (N y) = false -> W (N (N y)) = true ->
      @joined_cells (rows b) (cols b) d dry _ x = 2).
    { intros y Y At A B E F. pose proof (next_arc y Y) as J.
      pose proof (beside_other _ _ (arc_beside L _ _ J)).
      apply (kept_arc dry) in J; [|now apply dry_arc]. apply Z.le_antisymm.
      - apply (section_at_most L dry x [y; N y]); [simpl; intuition|].
        intros z [<-|[<-|[]]]; rewrite !dry_arc, ?(proj2 (there_and_back y Y)); simpl;
          intuition congruence.
      - apply (section_at_least L dry x [y; N y]); [repeat constructor; simpl; intuition|].
        intros z [<-|[<-|[]]]; (split; [auto using (next_visits L)|]); destruct At as [-> | ->];
          auto using here, connected_sym. }
    assert (Back : W (P x) = false -> connected (select dry d) x (P x))
      by (intro; apply connected_sym, (kept_arc dry); [now apply (prev_arc L) | now apply dry_arc]).
    assert (On : W (N x) = false -> connected (select dry d) x (N x))
      by (intro; apply (kept_arc dry); [now apply next_arc | now apply dry_arc]).
    pose proof (Three x V (here _ _)) as T0. pose proof (Three _ VP) as TP.
    pose proof (Three _ VN) as TN.
    pose proof (Two x V (or_introl eq_refl)) as U0. pose proof (Two _ VP (or_intror (eq_sym NP))) as UP.
    rewrite NP in TP, UP. rewrite PN in TN. clear Three Two.
    destruct (W (P x)) eqn:A, (W (N x)) eqn:B; cbn [is_pair negb andb].
    - enough (@joined_cells (rows b) (cols b) d dry _ x <= Z.of_nat (length [x])) by (simpl in *; split;
        [lia | easy]).
      apply (section_at_most L); [now left|]. intros z [<-|[]]. rewrite !dry_arc. intuition congruence.
    - destruct (W (N (N x))); [tauto|]. specialize (TN (On eq_refl) X eq_refl eq_refl).
      split; [lia | easy].
    - destruct (W (P (P x))); [tauto|]. specialize (TP (Back eq_refl) eq_refl eq_refl X).
      split; [lia | easy].
    - rewrite andb_false_r. specialize (T0 eq_refl X eq_refl). split; [lia | easy].
  Qed.

  Definition local_rules := forall x, visits d x -> W (P x) && W x && W (N x) = false /\
    (snd (square_at b x) = [] \/ is_pair (W (P (P x))) (W (P x)) (W (N x)) (W (N (N x))) = true).

  Lemma may_true s k v w x y w' x' y' z : may s k (v, w, x, y) (w', x', y', z) = true <->
    (w = w' /\ x = x' /\ y = y' /\ x = wet s) /\ w && x && y = false /\
      (snd s = [] \/ is_pair v w y z = true).
  Proof.
    unfold may. rewrite 2 andb_true_iff, same_right, !pair_equal_spec, negb_true_iff, orb_true_iff,
      holds_true. tauto.
  Qed.

  Lemma labels_exist : (exists label, labelled described b d label) <-> local_rules.
  Proof.
    rewrite (relation_labelled windows may) by easy. unfold reads. cbn [numbered_regions described].
    split.
    - intros (f & F).
      assert (K : forall x, visits d x -> let '(v, w, y, z) := f x in let '(w', y', z', _) := f (N x) in
        w = w' /\ y = y' /\ z = z' /\ y = W x).
      { intros x (_ & M)%F. destruct (f x) as [[[]]], (f (N x)) as [[[]]]. now apply may_true in M. }
      assert (Truth : forall x, visits d x -> f x = (W (P (P x)), W (P x), W x, W (N x))).
      { intros x V. pose proof (prev_visits L x V) as VP.
        generalize (K _ (prev_visits L _ VP)) (K _ VP) (K _ V) (K _ (next_visits L x V)).
        rewrite (proj1 (there_and_back _ VP)), (proj1 (there_and_back _ V)).
        destruct (f (P (P x))) as [[[]]], (f (P x)) as [[[]]], (f x) as [[[]]], (f (N x)) as [[[]]],
          (f (N (N x))) as [[[]]].
        intuition congruence. }
      intros x V. destruct (F x V) as (_ & M). rewrite !Truth in M by auto using (next_visits L).
      now apply may_true in M.
    - intro R. exists (fun x => (W (P (P x)), W (P x), W x, W (N x))). intros x V. split.
      + unfold windows. rewrite !in_prod_iff. repeat split; destruct wet; simpl; auto.
      + apply may_true. rewrite (proj2 (there_and_back x V)). split; auto.
  Qed.

  Lemma rules_described : rules b d <-> obeys described b d.
  Proof.
    unfold obeys. rewrite labels_exist.
    assert (Numbers : meets_conditions described b d <->
      forall x, on_grid (rows b) (cols b) x -> snd (square_at b x) <> [] -> visits d x).
    { unfold meets_conditions, reads. cbn [conditions numbered_regions described].
      setoid_rewrite cells_In.
      split; intros H x X; specialize (H x X); destruct (holdsP (snd (square_at b x) = [])); try easy.
      - intros _. apply (visited_holds described b d x L), H, in_eq.
      - intros q [<-|[]]. apply (visited_holds _ _ _ _ L). auto. }
    assert (NotThree : forall p x y, ~ (water b p /\ water b x /\ water b y) <-> W p && W x && W y = false).
    { intros. unfold wet. rewrite <- not_true_iff_false, !andb_true_iff, !holds_true. unfold water.
      tauto. }
    rewrite Numbers. unfold rules. setoid_rewrite cells_In. split.
    - intros (R & Three). split; [intros x X | intros x V; pose proof (visits_on_grid L x V) as X];
        specialize (R x X); pose proof (Twos x X) as T; cbv zeta in T.
      + destruct T as [|(E & _)]; [easy|]. intros _. apply (R 2). rewrite E. now left.
      + split; [apply NotThree, (Three _ (prev_arc L x V) _ (next_arc x V) eq_refl)|].
        destruct T as [|(E & Dry)]; auto.
        right. apply section_of_two; auto. apply R. rewrite E. now left.
    - intros (Visits & R). split.
      + intros x X k. specialize (Visits x X). destruct (Twos x X) as [->|(E & Dry)]; [easy|].
        rewrite E in *. intros [<-|[]].
        assert (V : visits d x) by now apply Visits. split; auto. apply section_of_two; auto.
        destruct (R x V) as (_ & [|]); [congruence | auto].
      + intros [p x] I [x' y] J E. cbn [fst snd] in *. subst x'. apply NotThree.
        rewrite <- (prev_is L _ _ I), <- (next_is L _ _ J). apply R. now apply (arc_visits L) in J.
  Qed.
End Board.

Theorem waterwalk_bijection : WaterWalk.waterwalk_bijection.
Proof.
  apply (rules_bijection rules described False 5 5 tiles 64); [|vm_cast_no_check (eq_refl Accepted)].
  intros r c at_ d Laid L. apply rules_described; auto.
  apply (every_square (fun s => snd s = [] \/ snd s = [2] /\ wet s = false) 5 5 r c tiles); auto;
    [easy|].
  apply (holds_true _). now vm_compute.
Qed.
