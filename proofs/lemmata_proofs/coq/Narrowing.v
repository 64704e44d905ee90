(* The checker's domains hold the values of every solution, at each of its steps. *)
From Lemmata Require Export Checker Gluing LocalProofs.

Lemma map_injective {A B} (f : A -> B) : (forall x y, f x = f y -> x = y) -> forall l m,
  map f l = map f m -> l = m.
Proof. intros F l. induction l; intros [|] [=]; f_equal; auto. Qed.

Lemma problem_data_injective P Q : problem_data P = problem_data Q -> P = Q.
Proof.
  destruct P, Q. intros [= E%map_injective ->]; [now subst|].
  intros [] [] [= -> -> -> F%map_injective]; [now subst|]. now intros [] [] [= -> -> -> ->].
Qed.

Lemma numbered_In tiles t : In t tiles -> exists k, In (k, t) (numbered_tiles tiles).
Proof.
  unfold numbered_tiles. generalize O. induction tiles as [|s l IH]; [easy|].
  intros k [->|I]; [exists k; now left|].
  destruct (IH (S k) I) as (j & J). exists j. now right.
Qed.

Section Classes.
  Variables (D : description) (h w : Z) (tiles : list tile).

  Definition holds_copy cl t := (exists k, In (copy_of h w k t) (copies cl)) /\
    shared cl = constraints D h w t /\
    start cl = initial D h w (after_wall D h w tiles) t /\
      watching cl = watchers (junctions (shared cl)).

  Lemma classes_complete t : In t tiles -> exists cl, In cl (classes D h w tiles) /\ holds_copy cl t.
  Proof.
    intros (k & I)%numbered_In. unfold classes. apply in_split in I as (l & m & ->).
    rewrite fold_left_app. cbn [fold_left].
    apply fold_left_keeps with (P := fun found => exists cl, In cl found /\ holds_copy cl t).
    - intros found [j s] (cl & I & H). induction found as [|c found IH]; [easy|]. cbn [join].
      destruct (same _ _), I as [->|I]; eauto using in_eq, in_cons; [|destruct (IH I) as (? & ? & ?);
        eauto using in_cons].
      eexists. split; [now left|]. destruct H as ((i & ?) & ?). split; auto. exists i. cbn [copies].
      auto using in_or_app.
    - set (found := fold_left _ l []).
      assert (W : forall cl, In cl found -> watching cl = watchers (junctions (shared cl))).
      { apply fold_left_keeps with (P :=
          fun found => forall cl, In cl found -> watching cl = watchers (junctions (shared cl)));
            [|easy].
        clear. intros found [j s]. induction found as [|c found IH]; intros W cl; cbn [join];
          [now intros [<-|[]]|].
        destruct (same _ _); intros [<-|I]; auto using in_eq, in_cons. apply (W c), in_eq. }
      induction found as [|c found IH]; cbn [join].
      + eexists. split; [now left|]. split; [exists k; now left | easy].
      + destruct (same _ _) eqn:E; [|destruct IH as (? & ? & ?); eauto using in_cons].
        apply same_right, pair_equal_spec in E as (E & F%problem_data_injective). eexists.
        split; [now left|].
        split; [exists k; cbn [copies]; auto using in_or_app, in_eq | cbn [shared start watching];
          auto using in_eq].
  Qed.
End Classes.

Section Necessity.
  Variables (D : description) (h w r c : Z) (tiles : list tile) (at_ : cell -> tile) (d : list edge)
    (label : cell -> nat) (max_steps : nat).
  Notation inside := (on_grid h w).
  Notation vertex := (on_grid r c).
  Hypotheses (Size : 0 < h /\ 0 < w) (Usable : forall t, In t tiles -> usable_tile D h w t)
    (Laid : forall u, vertex u -> In (at_ u) tiles) (L : loop (r * h) (c * w) d)
    (Meets : meets_conditions D (laid h w r c at_) d)
      (Labelled : labelled D (laid h w r c at_) d label).
  Notation value := (value h w at_ d label).
  Notation holds_copy := (holds_copy D h w tiles).
  Let Drawn u (U : vertex u) : well_drawn h w (at_ u) := proj1 (Usable _ (Laid u U)).

  Definition leaves_tile u := exists X, visits d X /\ place h w X <> u.

  Lemma class_solved cl u e : vertex u -> leaves_tile u -> holds_copy cl (at_ u) ->
    solves (value u) (trimmed cl e) /\ forall v, incl (watching cl v) (junctions (trimmed cl e)).
  Proof.
    intros U Far (_ & P & _ & ->). split; [|apply watchers_incl]. unfold trimmed. rewrite P.
    destruct (solution_solves D h w r c tiles at_ d label Size Usable Laid L Meets Labelled u U Far) as
      (J & T & C).
    split; auto. split; auto. intros x (? & _)%filter_In. auto.
  Qed.

  Lemma assuming_kept cl u l e queue : vertex u -> leaves_tile u -> holds_copy cl (at_ u) ->
    keeps (value u) l -> fits (value u) e -> incl queue (junctions (shared cl)) ->
      kept (value u) (assuming h w max_steps cl l e queue).
  Proof.
    intros U Far H. destruct (class_solved cl u e U Far H). intros.
    now apply (assume_kept max_steps (trimmed cl e)).
  Qed.

  Lemma start_fits cl u : vertex u -> holds_copy cl (at_ u) -> fits (value u) (domains_of (start cl)).
  Proof. intros U (_ & _ & -> & _). eapply initial_fits; eauto. Qed.

  Lemma tile_visited cl u : vertex u -> holds_copy cl (at_ u) -> may_be_missed h w max_steps cl = false ->
    exists X, visits d X /\ place h w X = u.
  Proof.
    intros U H. destruct (decide (exists X, In X (map fst d) /\ place h w X = u)) as [|None]; auto.
    unfold may_be_missed.
    destruct (loop_visits L) as (X & V). set (l := map _ _).
    enough (K : kept (value u) (assuming h w max_steps cl l (domains_of (start cl))
      (junctions (shared cl)))) by now destruct assuming.
    apply assuming_kept; auto using start_fits, incl_refl; [exists X; split; auto; intro; apply None;
      eauto|].
    unfold l. destruct H as (_ & -> & _).
    intros v m (? & [= <- <-] & (x & <- & I%(order_In h w _ _ (Drawn u U)))%in_map_iff)%in_map_iff.
    apply has_1. eapply idle_piece; eauto. intro. apply None. eexists.
    split; [eassumption | now apply place_inside].
  Qed.

  Hypothesis Far : forall u, vertex u -> leaves_tile u.

  Definition true_of (known : list (class * domains)) := forall u, vertex u ->
    exists cl e, In (cl, e) known /\ holds_copy cl (at_ u) /\ fits (value u) e.

  Lemma narrowed_fits cl u l e queue : vertex u -> holds_copy cl (at_ u) -> keeps (value u) l ->
    fits (value u) e ->
    incl queue (junctions (shared cl)) -> fits (value u) (narrowed_by h w max_steps cl l e queue).
  Proof.
    intros U H K F Q. pose proof (assuming_kept cl u l e queue U (Far u U) H K F Q). unfold narrowed_by.
    now destruct assuming.
  Qed.

  Lemma ports_In u j x y v : vertex u -> In ((x, y), v) (ports (copy_of h w j (at_ u))) <->
    v = variable h w (at_ u) (x, y) /\ In y (beside x) /\ (inside x <-> ~ inside y).
  Proof.
    intro U. cbn [ports copy_of]. rewrite select_In, in_map_iff. cbn [fst snd].
    pose proof (decide (inside y)). split.
    - intros ((k & [= -> <-] & K%keys_In) & N); auto. destruct K as [(<- & ?)|]; tauto.
    - intros (-> & B & E). split; [|tauto]. eexists. split; [reflexivity|]. apply keys_In; auto. tauto.
  Qed.

  Lemma port_value u x y : vertex u -> In y (beside x) -> inside x \/ inside y ->
    value u (variable h w (at_ u) (x, y)) = arc_value d label (offset h w u x, offset h w u y).
  Proof. intros U B T. erewrite value_arc; eauto using beside_other. apply keys_In; auto. Qed.

  Lemma seams_true known : true_of known -> true_of (seams h w max_steps known).
  Proof.
    intros True u U. destruct (True u U) as (cl & e & I & H & F). eexists cl, _.
    split; [apply in_map_iff; now exists (cl, e)|]. split; auto.
    apply narrowed_fits; auto using incl_nil_l.
    intros ? m (v & (<- & <-)%pair_equal_spec & _)%in_map_iff. destruct H as ((j & J) & _).
    apply has_union. eexists. split; [exact J|].
    destruct find as [[[x y] v']|] eqn:Found; auto.
    apply find_some in Found as ((-> & B & One)%ports_In & <-%Pos.eqb_eq); auto.
    pose proof (decide (inside y)) as Y. cbn [fst snd]. rewrite port_value by (auto; tauto).
    apply has_or.
    destruct (decide (In (offset h w u x, offset h w u y) d)) as [A|A];
      [right | left; apply has_1; unfold arc_value;
        now destruct (holdsP (In (offset h w u x, offset h w u y) d))].
    unfold across, both. cbn [fst snd]. set (o := plus (place h w x) (place h w y)).
    set (back := offset h w (opposite o)).
    assert (Same : forall z, offset h w (plus u o) (back z) = offset h w u z).
    { intro z. unfold back. rewrite offset_offset. f_equal. unfold opposite. coordinates. }
    assert (Swap : inside (back x) <-> ~ inside (back y)).
    { revert One. unfold back. rewrite !(inside_place h w Size), !(place_offset h w Size).
      unfold o, opposite.
      generalize (place h w x) (place h w y). intros p q. coordinates. }
    assert (V : vertex (plus u o)).
    { destruct (arc_visits L _ _ A) as (VX%(visits_on_grid L) & VY%(visits_on_grid L)).
      rewrite <- Same in VX, VY.
      destruct (decide (inside (back y))); [revert VY | revert VX]; apply offset_on_board; tauto. }
    destruct (True _ V) as (cl' & e' & I' & ((j' & J') & _) & F'). unfold crossable. rewrite memo_same.
    apply has_union. exists (cl', e'). split; auto. apply has_union. eexists. split; [exact J'|].
    assert (B' : In (back y) (beside (back x))) by now apply offset_beside.
    apply has_union. eexists ((back x, back y), _). split; [apply ports_In; auto|]. cbn [fst snd].
    rewrite (proj2 (same_right _ _) eq_refl), <- !Same, <- port_value; auto.
    destruct (decide (inside (back y))); tauto.
  Qed.

  Lemma match_seams_true fuel :
    forall known, true_of known -> true_of (match_seams h w max_steps fuel known).
  Proof.
    induction fuel; intros known T; cbn [match_seams]; [|destruct (_ =? _)]; auto using seams_true.
  Qed.

  Lemma rounds_true most fuel :
    forall budget known, true_of known -> true_of (fst (rounds h w max_steps fuel most budget known)).
  Proof.
    induction fuel as [|fuel IH]; intros budget known T; auto. cbn [rounds]. destruct first_stray; auto.
    set (less := match_seams _ _ _ _ _).
    enough (true_of less) by (destruct (_ && _); [|destruct (_ =? _)]; auto).
    apply match_seams_true. intros u U. destruct (T u U) as (cl & e & I & H & F). eexists cl, _.
    split; [rewrite map_map; apply in_map_iff; now exists (cl, e)|]. split; auto.
    destruct (class_solved cl u e U (Far u U) H). now apply probe_all_fits.
  Qed.

  Lemma route_taken most cl e u rest : vertex u -> holds_copy cl (at_ u) -> fits (value u) e ->
    has_routes h w (at_ u) ->
    other_paths h w max_steps most cl e = Exhausted rest -> exists way, In way (routes (at_ u)) /\
      @follows h w d u way.
  Proof.
    intros U H F Routes E. destruct (class_solved cl u e U (Far u U) H) as (S & W).
    apply (search_exhausts _ _ _ _ (value u) S W) in E as (leaf & Fits & All); [|easy..].
    destruct H as ((j & J) & _). eapply every_true in All; [|apply in_map, J].
    apply some_true in All as (? & (way & <- & Way)%in_map_iff & Match). exists way. split; auto.
    intros x y Touch. destruct (decide (In y (beside x))) as [B|B].
    - eapply every_true in Match.
      2: { apply in_map, select_In.
           split; [apply (in_map (fun k => (k, _)) _ (x, y)), keys_In; auto | now apply beside_other]. }
      cbn [fst snd] in Match. specialize (Fits (variable h w (at_ u) (x, y))).
      rewrite port_value in Fits by auto.
      unfold arc_value, usable in *.
      destruct (holdsP (In (x, y) way)), (holdsP (In (offset h w u x, offset h w u y) d)); try tauto.
      + apply has_zero in Fits. now rewrite Fits in Match.
      + rewrite negb_involutive, N.eqb_eq in Match. now rewrite Match, has_1 in Fits.
    - split; [intros I%(arc_beside L)%offset_beside | intros I%(proj1 (Routes way Way))]; tauto.
  Qed.
End Necessity.
