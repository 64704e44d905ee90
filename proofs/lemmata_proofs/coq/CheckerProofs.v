(* If the checker accepts a set of tiles, then solutions and Hamiltonian cycles correspond. *)
From Lemmata Require Export Narrowing ClosingProofs.

Lemma andthen_accepted v rest : andthen v rest = Accepted -> v = Accepted /\ rest tt = Accepted.
Proof. now destruct v. Qed.

Lemma each_accepted {A} (f : A -> verdict) l :
  each f l = Accepted -> forall x, In x l -> f x = Accepted.
Proof. induction l; [easy|]. intros (? & ?)%andthen_accepted x [<-|]; auto. Qed.

Lemma unless_accepted ok fault : unless ok fault = Accepted -> fault <> Accepted -> ok = true.
Proof. now destruct ok. Qed.

Lemma one_cell_no_loop d : ~ loop 1 1 d.
Proof.
  intro L. destruct (loop_visits L) as (x & V).
  generalize (visits_on_grid L _ V) (visits_on_grid L _ (next_visits L x V))
    (arc_beside L _ _ (next_arc x V)). coordinates.
Qed.

Lemma cycle_passable r c g t : hamiltonian r c g t -> passable r c g.
Proof.
  intros (L & Sub & All) u V%All. pose proof (next_arc u V) as N. pose proof (prev_arc L u V) as P.
  exists (prev t u). split; [now apply beside_sym, (arc_beside L)|].
  exists (next t u). split; [now apply (arc_beside L)|]. split; [now apply (prev_not_next L) | auto].
Qed.

Ltac passed H A := apply andthen_accepted in H as (A & H); apply unless_accepted in A; [|discriminate].

Section Accepted.
  Context {directed : Prop} {Kind : Dec directed} (D : description) (h w : Z) (tiles : list tile)
    (max_steps : nat) (most : N).
  Hypothesis Run : run D h w tiles max_steps directed most = Accepted.

  Lemma tiles_checked : covers directed h w tiles /\ exits_line_up h w tiles /\ (0 < h /\ 0 < w) /\
    (forall t, In t tiles -> usable_tile D h w t) /\ forall t, In t tiles -> has_routes h w t.
  Proof.
    pose proof (proj1 (andthen_accepted _ _ Run)) as H. unfold check_tiles in H.
    passed H Size. apply andthen_accepted in H as (Each & H). passed H Lined.
    apply unless_accepted in H; [|discriminate].
    apply holds_true in Size, Lined, H. do 3 (split; auto).
    enough (K : forall t, In t tiles -> usable_tile D h w t /\ has_routes h w t) by (split; apply K).
    intros t (k & I%(each_accepted _ _ Each))%numbered_In. passed I Drawn. passed I Numbered.
    apply unless_accepted in I; [|discriminate].
    apply holds_true, has_routes_if in I. apply holds_true in Drawn.
    split; auto. split; auto. intro N. now rewrite N in Numbered.
  Qed.

  Variables (r c : Z) (g : list edge).
  Hypotheses (G : is_graph directed r c g) (P : passable r c g).
  Notation at_ := (tile_at h w tiles r c g).

  Lemma obeys_tiled d : loop (r * h) (c * w) d -> obeys D (laid h w r c at_) d <->
    @tiled h w tiles r c g d.
  Proof.
    intro L. destruct tiles_checked as (C & Lined & Size & Usable & T).
    pose proof (proj2 (andthen_accepted _ _ Run)) as H. cbv beta zeta in H.
    apply andthen_accepted in H as (Missed & H).
    destruct rounds as [known stuck] eqn:Rounds.
    apply andthen_accepted in H as (_ & (Paths & Routes)%andthen_accepted).
    pose proof (fun u U => proj1 (tile_suits C G P u U)) as Laid. split.
    - intros (Meets & label & Labelled).
      assert (Far : forall u, on_grid r c u -> leaves_tile h w d u).
      { intros u U%cells_In%P. destruct U as (p & B%beside_other & _ & _ & _ & (V & _)%G & _).
        cbn [fst] in V.
        destruct (classes_complete D h w tiles _ (Laid p V)) as (cl & I%(each_accepted _ _ Missed) &
          Holds).
        apply unless_accepted, negb_true_iff in I; [|discriminate].
        eapply tile_visited with (u := p) in I as (X & VX & <-); eauto. exists X. auto. }
      assert (Known : true_of D h w r c tiles at_ d label known).
      { change known with (fst (known, stuck)). rewrite <- Rounds.
        apply rounds_true, match_seams_true; auto.
        intros u U. destruct (classes_complete D h w tiles _ (Laid u U)) as (cl & I & Holds).
        eexists cl, _.
        split; [apply in_map_iff; now exists cl|]. split; auto.
        eapply narrowed_fits; eauto using start_fits, incl_refl. easy. }
      intros u U. destruct (Known u U) as (cl & e & I%(each_accepted _ _ Paths) & Holds & F).
      destruct other_paths eqn:E; try easy. eapply route_taken; eauto.
    - intros (way & W & M & Glued)%(tiled_routes Size C G P T); auto. unfold check_routes in Routes.
      pose proof (fun e I => andthen_accepted _ _ (each_accepted _ _ Routes e I)) as K. cbv beta in K.
      split; [|eexists].
      + eapply (routes_meet_conditions D); eauto. intros e x (_ & I)%K X.
        now apply (each_accepted _ _ I), unless_accepted in X.
      + eapply (routes_labelled D); eauto. intros e (I & _)%K. now apply unless_accepted in I.
  Qed.
End Accepted.

(* The rules need agree with the description only on boards that are laid from these tiles. *)
Theorem rules_bijection (rules : board -> list edge -> Prop)
  D directed {Kind : Dec directed} h w tiles budget :
  (forall r c at_ d, (forall u, on_grid r c u -> In (at_ u) tiles) -> loop (r * h) (c * w) d ->
     rules (laid h w r c at_) d <-> obeys D (laid h w r c at_) d) ->
  check D directed h w tiles budget = Accepted -> bijection rules directed h w tiles.
Proof.
  unfold check. generalize (Z.to_nat 4000). intros max_steps Agree Run r c g G. unfold puzzle.
  destruct (tiles_checked D h w tiles max_steps budget Run) as (C & Lined & Size & _ & T).
  destruct (holdsP (passable r c g)) as [P|No]; cbv zeta.
  2: split; [|split]; [now intros t []%cycle_passable%No | now intros d ([]%one_cell_no_loop & _)
    | now intros t t' []%cycle_passable%No].
  assert (Rules : forall d, loop (r * h) (c * w) d ->
    rules (laid h w r c (tile_at h w tiles r c g)) d <-> @tiled h w tiles r c g d).
  { intros d L. rewrite Agree; [eapply obeys_tiled; eauto | apply (tile_suits C G P) | auto]. }
  split; [|split].
  - intros t (L & Tiled%Rules & Back)%(forward_tiled Size C G P T Lined); auto.
  - intros d (L & Tiled%Rules); auto. now apply (backward_cycle Size C G P T).
  - apply (drawings_kept Size C G P T Lined).
Qed.

Theorem tiles_bijection D directed {Kind : Dec directed} h w tiles budget :
  check D directed h w tiles budget = Accepted -> bijection (obeys D) directed h w tiles.
Proof. now apply rules_bijection. Qed.
