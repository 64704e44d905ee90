(* What the pattern joins. Coq finds it near one vertex, for each state of the wires there. *)
From Lemmata Require Export SlantPattern.

(* The diagonals that these cells hold, whatever the state of the wires that are not [known]. *)
Definition certain (known : list edge) on (l : list cell) :=
  map (fun x => diagonal x (drawn on x)) (select (fun x => forall w, In w (wires_at x) -> In w known) l).

Lemma certain_keeps (T : cell -> Prop) known on on' l u :
  (forall w, In w known -> on' w = on (shift u w)) ->
  (forall x, In x l -> (forall w, wire_at (near u x) = Some w -> In w (map (shift u) known)) ->
     let e := diagonal (near u x) (drawn on (near u x)) in T (fst e) <-> T (snd e)) ->
  forall e, In e (certain known on' l) -> T (near u (fst e)) <-> T (near u (snd e)).
Proof.
  intros Same H e (x & <- & (X & K)%select_In)%in_map_iff. specialize (H x X). unfold wires_at in K.
  rewrite diagonal_near, drawn_near, wire_near, (drawn_ext _ on') in H.
  - apply H. destruct (wire_at x); [intros w [= <-] | easy]. apply in_map, K. now left.
  - intros w W. rewrite W in K. symmetry. apply Same, K. now left.
Qed.

Definition box top left rows cols := map (plus (top, left)) (cells rows cols).

Lemma box_In top left rows cols x :
  In x (box top left rows cols) <-> top <= fst x < top + rows /\ left <= snd x < left + cols.
Proof.
  unfold box. rewrite in_map_iff. setoid_rewrite cells_In. unfold on_grid, plus. destruct x as [i j]. cbn [fst snd].
  split; [intros (y & [= <- <-] & Y); lia|]. exists (i - top, j - left). cbn [fst snd]. split; [f_equal|]; lia.
Qed.

Fixpoint sublists {A} (l : list A) := match l with [] => [[]] | x :: l => map (cons x) (sublists l) ++ sublists l end.

Lemma filter_sublist {A} f (l : list A) : In (filter f l) (sublists l).
Proof. induction l as [|x l IH]; simpl; auto. destruct (f x); auto using in_or_app, in_map. Qed.

(* Each target is joined to a seed. *)
Definition covers (g : list edge) (seeds targets : list cell) :=
  forall p, In p targets -> In (label g p) (map (label g) seeds).

(* The labels are computed once. *)
#[local] Instance covers_dec g seeds targets : Dec (covers g seeds targets) :=
  let name := label g in let names := map name seeds in all_dec targets (fun p => In (name p) names).
#[local] Typeclasses Opaque covers.

(* The vertex (0, 0), the four odd points next to it, and the centres of its four faces. *)
Definition hubs : list cell := [(2, 2); (1, 2); (3, 2); (2, 1); (2, 3); (-4, -4); (-4, 8); (8, -4); (8, 8)].

Lemma hubs_spread : forall on, In on (sublists (around (0, 0))) -> size on = 2 -> forall w, In w on ->
  covers (certain (around (0, 0)) (among on) (box (-10) (-10) 24 24)) (map (near (plus (fst w) (snd w))) hubs) hubs.
Proof. by_running. Qed.

Definition sides := [after Horizontal (0, 0); after Vertical (0, 0); after Horizontal (1, 0); after Vertical (0, 1)].

Lemma hubs_fill : forall on, In on (sublists sides) ->
  covers (certain sides (among on) (box (-2) (-2) 20 20))
    (flat_map (fun v => map (near v) hubs) (cells 2 2)) (box 2 2 12 12).
Proof. by_running. Qed.

Lemma near_near u v p : near u (near v p) = near (plus u v) p.
Proof. same_place. Qed.

Section Spreading.
  Variables (T : cell -> Prop) (on : edge -> bool).
  Hypothesis Keeps : forall x, let e := diagonal x (drawn on x) in T (fst e) <-> T (snd e).

  Definition at_hubs u := forall p, In p hubs -> T (near u p).

  Lemma covered u known l seeds targets :
    covers (certain known (among (filter (fun w => on (shift u w)) known)) l) seeds targets ->
    (forall p, In p seeds -> T (near u p)) -> forall p, In p targets -> T (near u p).
  Proof.
    intros C S p (q & J%label_right & Q%S)%C%in_map_iff. revert J Q.
    apply (connected_keeps (fun q => T (near u q))), (certain_keeps T _ on); [|intros; apply Keeps].
    intros w I. apply eq_iff_eq_true. unfold among. rewrite holds_true, filter_In. tauto.
  Qed.

  Lemma next_hubs u v w : total (fun w => Z.b2z (on w)) (around u) = 2 ->
    In w (around u) -> on w = true -> w = (u, v) \/ w = (v, u) -> at_hubs v -> at_hubs u.
  Proof.
    intros Two W On Ends V. rewrite around_shift in W, Two. apply in_map_iff in W as (w0 & <- & W).
    refine (covered u _ _ _ _ (hubs_spread _ (filter_sublist _ _) _ w0 _) _); [|now apply filter_In|].
    - rewrite <- Two, total_map. clear. induction (around _) as [|w m IH]; [reflexivity|].
      cbn [filter total]. destruct (on _); rewrite ?size_cons; cbn [Z.b2z]; lia.
    - intros q (p & <- & P%V)%in_map_iff. rewrite near_near. replace (plus u _) with v; auto.
      destruct u, v. cbn in W. destruct W as [<-|[<-|[<-|[<-|[]]]]]; unfold shift in Ends; coordinates;
        rewrite !pair_equal_spec in *; lia.
  Qed.

  Lemma everywhere : (forall u, at_hubs u) -> forall p, T p.
  Proof.
    intros H [i j]. replace (i, j) with (near ((i - 2) / 12, (j - 2) / 12) ((i - 2) mod 12 + 2, (j - 2) mod 12 + 2))
      by same_place.
    apply (covered _ _ _ _ _ (hubs_fill _ (filter_sublist _ _))); [|apply box_In; cbn [fst snd]; div_lia].
    intros q (v & _ & (p & <- & P)%in_map_iff)%in_flat_map. rewrite near_near. now apply H.
  Qed.
End Spreading.

(* A wire that is on leads from the end of its stub to its second vertex. *)
Definition lane a := let w := after a (0, 0) in select (fun x => x <> fst (stub w))
  (match a with Horizontal => box 0 0 4 16 | Vertical => box 0 0 16 4 end).

Lemma wire_leads a : let w := after a (0, 0) in
  fst (towards (stub w)) = vertex (0, 0) /\
  connected (certain [w] (fun _ => true) (lane a)) (snd (towards (stub w))) (vertex (snd w)).
Proof. destruct a; cbv zeta; by_running. Qed.
