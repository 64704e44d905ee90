(* The clues leave a drawing no freedom but to turn whole wires.

   A point that no wire alters has a clue on every board. If the cells round it that are not yet
   known must all touch it, or all avoid it, they become known too. Coq runs this on one period. *)
From Lemmata Require Export SlantPattern.

(* No wire changes the degree of this point. *)
Definition unaltered p := forall on on', deg (drawn on) p = deg (drawn on') p.

Definition unaltered_points := select (fun p => forall w, In w (wires_round p) -> ~ alters w p) (cells 12 12).

Lemma unaltered_near u p : In p unaltered_points -> unaltered (near u p).
Proof.
  intros (_ & H)%select_In on on'. rewrite !deg_drawn_near. apply deg_unaltered. now intros w W%H.
Qed.

Definition alike (l : list (cell * slope)) := forall j, In j l -> forall k, In k l ->
  j = k \/ wire_at (fst j) = None /\ wire_at (fst k) = None /\ hit (drawn (among [])) j = hit (drawn (among [])) k.

Definition learn (known : list cell) p :=
  let open := select (fun k => ~ In (residue (fst k)) known) (corners p) in
  if holds (alike open) then map (fun k => residue (fst k)) open ++ known else known.

Definition stubs := map (fun a => residue (fst (stub (after a (0, 0))))) axes.
Definition deduced := fold_left learn (concat (repeat unaltered_points 10)) stubs.

Lemma all_deduced : forall x, In x (cells 12 12) -> In (residue x) deduced.
Proof. by_running. Qed.

Section Forced.
  Variable f : cell -> slope.
  Hypothesis Clues : forall p, unaltered p -> deg f p = deg (drawn (among [])) p.

  Definition read_off w := same (f (fst (stub w))) (snd (stub w)).
  Let right (known : list cell) := forall x, In (residue x) known -> f x = drawn read_off x.

  Lemma hit_injective g h k : hit g k = hit h k -> g (fst k) = h (fst k).
  Proof. unfold hit. now destruct (g _), (h _), (snd k). Qed.

  Lemma learn_right known p : In p unaltered_points -> right known -> right (learn known p).
  Proof.
    intros Q R. unfold learn. set (open := select _ (corners p)). destruct (holdsP (alike open)) as [A|]; auto.
    intros x [(k & E & K)%in_map_iff|]%in_app_or; auto. apply eq_sym, same_residue in E as (u & ->).
    apply (unaltered_near u) in Q. pose proof (Clues _ Q) as D. rewrite (Q _ read_off), !deg_near in D.
    set (g x := f (near u x)) in D. set (h x := drawn read_off (near u x)) in D.
    assert (Each : forall j, In j (corners p) -> hit g j = hit h j \/ hit h j = hit h k).
    { intros j J. destruct (holdsP (In (residue (fst j)) known)).
      - left. unfold hit, g, h. now rewrite R by now rewrite residue_near.
      - right. destruct (A j ltac:(now apply select_In) k K) as [->|(Fj & Fk & E)]; auto.
        unfold hit, h in *. rewrite !drawn_near, !(drawn_ext (fun w => read_off (shift u w)) (among [])); auto;
          congruence. }
    assert (Bit : forall g j, 0 <= hit g j <= 1) by (intros; unfold hit; now destruct (same _ _)).
    apply (hit_injective g h k). apply select_In in K as (K & _). unfold deg in D. pose proof (Bit h k).
    destruct (Z.eq_dec (hit h k) 1); [|symmetry]; apply (total_tight _ _ (corners p)); auto; try lia;
      intros j J%Each; specialize (Bit g j); lia.
  Qed.

  Theorem wires_turn_whole x : f x = drawn read_off x.
  Proof.
    assert (R : right deduced).
    { assert (Fold : forall l known, incl l unaltered_points -> right known -> right (fold_left learn l known)).
      { induction l as [|p l IH]; intros known I R; cbn [fold_left]; auto.
        apply incl_cons_inv in I as (P & I). auto using learn_right. }
      apply Fold; [now intros p (l & ->%repeat_spec & P)%in_concat|].
      intros y (a & (u & ->)%eq_sym%same_residue & _)%in_map_iff.
      pose proof (stub_drawn read_off a u) as S. unfold read_off at 2 in S. rewrite stub_near in S.
      cbn [fst snd] in S.
      now destruct (f _), (drawn _ _), (snd _). }
    destruct (in_period x) as (u & y & Y & ->). apply R. rewrite residue_near. now apply all_deduced.
  Qed.
End Forced.

(* Each wire has a point whose degree tells its state, and no other wire's. *)
Lemma held a u : exists p, forall on, deg (drawn on) p = deg (drawn (among [])) p - Z.b2z (on (after a u)).
Proof.
  exists (near u (match a with Horizontal => (2, 11) | Vertical => (11, 2) end)). intro on. rewrite !deg_drawn_near.
  replace (after a u) with (shift u (after a (0, 0))) by now rewrite shift_after, plus_0.
  change (on (shift u (after a (0, 0)))) with ((fun w => on (shift u w)) (after a (0, 0))).
  generalize (fun w => on (shift u w)). intro f. destruct a; vm_compute; now destruct (f _).
Qed.
