(* Walking along a graph of paths and cycles gives each vertex at most one arc in and one out. *)
From Lemmata Require Export Loops.

Section Orienting.
  Variables (r c : Z) (H : list edge).
  Hypothesis Near : forall u v, linked H u v -> on_grid r c u /\ In v (beside u).
  Hypothesis AtMostTwo : forall u, on_grid r c u -> valence H u <= 2.

  Definition unused (done : list edge) u v := linked H u v /\ ~ linked done u v.
  Definition unfinished done u := exists v, unused done u v.
  Definition current (done : list edge) u := In u (firstn 1 (map snd done)).
  Definition ends_done done := forall u, unfinished done u -> valence H u <> 1.

  (* Only the two ends of the walk in progress are begun and unfinished. The first stays so only on
     a cycle, and then the walk can go on. *)
  Record invariant (done : list edge) : Prop := {
    within : forall u v, In (u, v) done -> linked H u v /\ ~ In (v, u) done;
    tails_once : NoDup (map fst done);
    heads_once : NoDup (map snd done);
    open_head : forall u, unfinished done u -> In u (map snd done) -> current done u;
    open_tail : forall u, unfinished done u -> In u (map fst done) ->
      ends_done done /\ (exists v, current done v /\ unfinished done v) /\
      forall v, unfinished done v -> In v (map fst done) -> v = u }.

  Lemma counted u v : linked H u v -> In v (beside u) /\ linked H u v.
  Proof. intro L. split; auto. now apply Near. Qed.

  Lemma passed done u : (forall u v, In (u, v) done -> linked H u v /\ ~ In (v, u) done) ->
    In u (map fst done) -> In u (map snd done) -> ~ unfinished done u.
  Proof.
    intros W (v & V)%visits_In (p & P)%heads_In (z & Z & New).
    destruct (W _ _ V) as (Lv & One), (W _ _ P) as (Lp%linked_sym & _).
    assert (3 <= valence H u); [|specialize (AtMostTwo u (proj1 (Near _ _ Z))); lia].
    apply (count_three _ _ v p z); auto using counted; intros <-; unfold linked in New; tauto.
  Qed.

  Lemma unfinished_before a done u : unfinished (a :: done) u -> unfinished done u.
  Proof. intros (v & L & N). exists v. split; auto. unfold linked in *. simpl in N. tauto. Qed.

  Lemma step_keeps done a b : invariant done -> unused done a b ->
    current done a \/ (forall v, current done v -> ~ unfinished done v) /\
      (2 <= valence H a -> ends_done done) ->
    invariant ((a, b) :: done).
  Proof.
    intros [W T Hd OH OT] (L & New) Choice.
    assert (AB : a <> b) by (apply beside_other; now apply Near).
    assert (UA : unfinished done a) by now exists b.
    assert (UB : unfinished done b) by (exists a; split; unfold linked in *; tauto).
    assert (Head : forall u, current done u -> In u (map snd done) /\ forall v, current done v ->
      v = u).
    { unfold current. destruct done; simpl; intuition congruence. }
    assert (OnlyA : forall u, unfinished done u -> In u (map snd done) -> u = a /\ current done a).
    { intros u U I%OH; auto. destruct Choice as [C|(C & _)];
        [split; auto; now apply Head | now destruct (C u)]. }
    assert (NoTail : forall u, unfinished done u -> In u (map fst done) -> current done a).
    { intros u U I. destruct Choice as [|(C & _)]; auto. destruct (OT u U I) as (_ & (v & ? & ?) & _).
      now destruct (C v). }
    assert (W' : forall u v, In (u, v) ((a, b) :: done) -> linked H u v /\
      ~ In (v, u) ((a, b) :: done)).
    { unfold linked in New. intros u v [[= <- <-]|I]; [|destruct (W _ _ I)]; split; auto;
        intros [[=]|]; subst; tauto. }
    pose proof (fun u => passed _ u W') as Passed. cbn [map fst snd In] in Passed.
    assert (Fresh : ~ In b (map snd done)) by (intros (E & _)%OnlyA; congruence).
    assert (Goes : ends_done done -> ~ In b (map fst done) -> unfinished ((a, b) :: done) b).
    { intros E NT. destruct (count_other (linked H b) (beside b) a (beside_NoDup b)) as
        (z & _ & Z & ZA).
      - specialize (E b UB). enough (0 < valence H b) by (unfold valence in *; lia).
        apply count_positive. exists a. now apply counted, linked_sym.
      - exists z. split; auto. rewrite heads_In in Fresh. fold (visits done b) in NT.
        rewrite visits_In in NT.
        intros [[[=]|]|[[=]|]]; eauto. }
    split; auto; cbn [map fst snd].
    - constructor; auto. intro I. apply (passed done a W); auto. now apply Head, (NoTail a).
    - now constructor.
    - intros u U [<-|I]; [now left|]. destruct (OnlyA u (unfinished_before _ _ _ U) I) as (-> & _).
      destruct (Passed a); auto.
    - intros u U I. pose proof (unfinished_before _ _ _ U) as U0.
      assert (Ends : ends_done done /\ forall v, unfinished done v -> In v (map fst done) -> v = u /\
        current done a).
      { destruct I as [<-|I]; [|destruct (OT u U0 I) as (? & _ & ?); eauto].
        assert (NC : ~ current done a) by (intros (C & _)%Head; destruct (Passed a); auto).
        split; [|intros v V J; destruct NC; eauto]. destruct Choice as [|(_ & E)]; [easy|].
        destruct U as (z & Z & N). apply E, (count_two _ _ b z); auto using counted.
        intros <-. apply N. now do 2 left. }
      destruct Ends as (E & Sole). repeat split.
      + intros v V. eapply E, unfinished_before, V.
      + exists b. split; [now left|]. apply Goes; auto. intro J.
        destruct (Sole b UB J) as (-> & _). destruct (Passed u); auto.
      + intros v V [<-|J]; [|now apply Sole; eauto using unfinished_before].
        destruct I as [|I]; auto. destruct (Passed a); auto. right. now apply Head, (NoTail u).
  Qed.

  Definition out u : list edge := map (fun s => (u, plus u s)) [(-1, 0); (0, -1); (0, 1); (1, 0)].
  Definition options done us := select (fun a : edge => unused done (fst a) (snd a)) (flat_map out us).
  Definition of_valence k := select (fun u => valence H u = k) (cells r c).
  Definition step (done : list edge) :=
    firstn 1 (options done (firstn 1 (map snd done) ++ flat_map of_valence (range 5))) ++ done.

  Lemma options_In done us u v : In (u, v) (options done us) <-> In u us /\ unused done u v.
  Proof.
    unfold options. rewrite select_In, in_flat_map. cbn [fst snd]. split.
    - intros ((x & I & (s & [= <- _] & _)%in_map_iff) & U). auto.
    - intros (I & U). split; auto. exists u. split; auto. destruct U as ((_ & B)%Near & _).
      revert B. cbn [out map In]. coordinates.
  Qed.

  Lemma first_option done us vs :
    (exists a b, firstn 1 (options done (us ++ vs)) = [(a, b)] /\ In a us /\ unused done a b) \/
    options done (us ++ vs) = options done vs /\ forall u, In u us -> ~ unfinished done u.
  Proof.
    assert (E : options done (us ++ vs) = options done us ++ options done vs)
      by (unfold options; now rewrite flat_map_app, select_app).
    rewrite E. pose proof (options_In done us) as O. destruct (options done us) as [|[a b]].
    - right. split; auto. intros u I (v & U). now apply (O u v).
    - left. exists a, b. split; auto. apply O. now left.
  Qed.

  Lemma step_cases done : invariant done ->
    step done = done /\ (forall u, ~ unfinished done u) \/
    exists a b, step done = (a, b) :: done /\ unused done a b /\ invariant ((a, b) :: done).
  Proof.
    intro I. unfold step.
    change (flat_map of_valence (range 5)) with
      (of_valence 0 ++ of_valence 1 ++ of_valence 2 ++ of_valence 3 ++ of_valence 4 ++ []).
    assert (Listed : forall u, unfinished done u -> In u (of_valence (valence H u)) /\
      0 <= valence H u <= 2).
    { intros u (v & (G & _)%Near & _). split; [apply select_In; now rewrite cells_In|].
      split; [apply count_nonneg | auto]. }
    edestruct first_option as [(a & b & -> & C & U)|(-> & Stuck)];
      [right; exists a, b; auto using step_keeps|].
    do 5 (edestruct first_option as [(a & b & -> & (_ & V)%select_In & U)|(-> & ?)];
          [right; exists a, b; split; [easy|]; split; auto; apply step_keeps; auto; right; split; auto;
           intros Two u UU E; try lia; destruct (Listed u UU) as (J & _); rewrite E in J;
           match goal with K : forall u, In u (of_valence 1) -> _ |- _ => exact (K u J UU) end |]).
    left. split; auto. intros u U. destruct (Listed u U) as (J & V).
    assert (valence H u = 0 \/ valence H u = 1 \/ valence H u = 2) as [E|[E|E]] by lia; rewrite E in J;
      match goal with K : forall u, In u ?l -> _, J : In u ?l |- _ => exact (K u J U) end.
  Qed.

  Lemma orientation_right : let O := orientation r c H in
    invariant O /\ forall u v, linked H u v -> linked O u v.
  Proof.
    change (orientation r c H) with (fold_left (fun done (_ : edge) => step done) H []).
    set (waiting (done : list edge) := count (fun e => ~ linked done (fst e) (snd e)) H).
    assert (Less : forall done a b, unused done a b -> waiting ((a, b) :: done) < waiting done).
    { intros done a b (L & N). unfold waiting.
      assert (exists e, In e H /\ ~ linked done (fst e) (snd e) /\
        linked ((a, b) :: done) (fst e) (snd e))
        as (e & (l & m & ->)%in_split & E1 & E2).
      { destruct L; eexists; (split; [eassumption|]); unfold linked in *; simpl; tauto. }
      rewrite !count_app, !count_cons.
      assert (K : forall l, count (fun e : edge => ~ linked ((a, b) :: done) (fst e) (snd e)) l <=
                            count (fun e : edge => ~ linked done (fst e) (snd e)) l)
        by (intro; apply count_le; unfold linked; simpl; tauto).
      generalize (K l) (K m).
      destruct (holdsP (~ linked done (fst e) (snd e))),
        (holdsP (~ linked ((a, b) :: done) (fst e) (snd e)));
        cbn [Z.b2z]; tauto || lia. }
    assert (All : forall (l : list edge) done, invariant done ->
      (forall u, ~ unfinished done u) \/ waiting done <= Z.of_nat (length l) ->
      let O := fold_left (fun done _ => step done) l done in invariant O /\ forall u, ~ unfinished O u).
    { induction l as [|e l IH]; intros done I M; cbn [fold_left length] in *.
      - split; auto. destruct M as [|M]; auto. intros u (v & U%Less).
        assert (0 <= waiting ((u, v) :: done)) by apply count_nonneg. lia.
      - destruct (step_cases done I) as [(-> & F)|(a & b & -> & U & I')]; apply IH; auto.
        destruct M as [M|M]; [destruct (M a); now exists b | right; apply Less in U; lia]. }
    destruct (All H []) as (I & F).
    - split; try easy; constructor.
    - right. unfold waiting. rewrite <- (count_split (fun e : edge => linked [] (fst e) (snd e)) H).
      pose proof (count_nonneg (fun e : edge => linked [] (fst e) (snd e)) H). lia.
    - split; auto. intros u v L. set (O := fold_left _ H []) in *.
      destruct (decide (linked O u v)); auto.
      destruct (F u). now exists v.
  Qed.
End Orienting.
