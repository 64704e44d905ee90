(* The pattern on the whole plane: it is periodic, and a degree is a sum over wires.
   A state of the wires is a function here, so that it can be shifted. *)
From Coq Require Import Ascii.
From Lemmata Require Export SlantLists SlantReduction.
From Lemmata Require Import SlantProofs.

#[global] Instance slope_same : Same slope.
Proof.
  refine {| same s t := match s, t with Falling, Falling | Rising, Rising => true | _, _ => false end |}.
  abstract (now intros [] []).
Defined.

#[global] Instance option_same {A} {S : Same A} : Same (option A).
Proof.
  refine {| same x y := match x, y with Some a, Some b => same a b | None, None => true | _, _ => false end |}.
  abstract (intros [a|] [b|]; try easy; rewrite same_right; split; congruence).
Defined.

Ltac by_running := match goal with |- ?P => refine (proj1 (holds_true P) _); vm_cast_no_check (eq_refl true) end.

(* [near u x] stands to the vertex [u] as [x] does to the vertex (0, 0). *)
Definition near (u x : cell) : cell := (12 * fst u + fst x, 12 * snd u + snd x).
Definition plus (u v : cell) : cell := (fst u + fst v, snd u + snd v).
Definition shift u (w : edge) : edge := (plus u (fst w), plus u (snd w)).
Definition residue (x : cell) : cell := (fst x mod 12, snd x mod 12).

Ltac coordinates := unfold near, plus, shift, residue, vertex, after, before, move in *; cbn [fst snd] in *.
Ltac same_place := unfold shift; coordinates; repeat apply f_equal2 with (f := @pair _ _); div_lia.

Lemma same_residue x y : residue x = residue y -> exists u, x = near u y.
Proof. intros [=]. exists (fst x / 12 - fst y / 12, snd x / 12 - snd y / 12). destruct x. same_place. Qed.

Lemma residue_near u x : residue (near u x) = residue x.
Proof. same_place. Qed.

Lemma in_period x : exists u y, In y (cells 12 12) /\ x = near u y.
Proof.
  destruct (same_residue x (residue x)) as (u & E); [same_place|]. exists u, (residue x).
  rewrite cells_In. split; auto. unfold on_grid. coordinates. div_lia.
Qed.

Lemma reads_near from u x : reads from (near u x) = reads from x.
Proof.
  unfold reads. coordinates.
  now replace ((12 * fst u + fst x - 2) mod 12) with ((fst x - 2) mod 12) by div_lia;
    replace ((12 * snd u + snd x - 2) mod 12) with ((snd x - 2) mod 12) by div_lia.
Qed.

Lemma wire_near u x : wire_at (near u x) = option_map (shift u) (wire_at x).
Proof.
  unfold wire_at. rewrite !reads_near. repeat (destruct (reads _ x _); [cbn [option_map]; f_equal; same_place|]).
  reflexivity.
Qed.

Lemma shift_after u a v : shift u (after a v) = after a (plus u v).
Proof. destruct a; same_place. Qed.

Lemma plus_0 u : plus u (0, 0) = u.
Proof. destruct u. same_place. Qed.

Lemma around_shift u : around u = map (shift u) (around (0, 0)).
Proof.
  destruct u. cbn [around axes flat_map app map]. repeat apply f_equal2 with (f := @cons _); trivial; same_place.
Qed.

Lemma diagonal_near u x s : diagonal (near u x) s = (near u (fst (diagonal x s)), near u (snd (diagonal x s))).
Proof. destruct x, s; unfold near; cbn [diagonal fst snd]; same_place. Qed.

(* A wire is a unit segment, and keeps within two cells of it. *)
Definition beside (w : edge) (x : cell) :=
  (exists a, In a axes /\ w = after a (fst w)) /\
  12 * fst (fst w) <= fst x < 12 * fst (snd w) + 4 /\ 12 * snd (fst w) <= snd x < 12 * snd (snd w) + 4.

Lemma wire_beside x w : wire_at x = Some w -> beside w x.
Proof.
  assert (H : forall y, In y (cells 12 12) -> forall v, In v (wires_at y) -> beside v y) by by_running.
  destruct (in_period x) as (u & y & Y & ->). specialize (H y Y). unfold wires_at in H. rewrite wire_near.
  destruct (wire_at y) as [v|]; [intros [= <-] | easy]. destruct (H v (or_introl eq_refl)) as ((a & _ & E) & B).
  split.
  - exists a. split; auto. rewrite E at 1. apply shift_after.
  - unfold shift. coordinates. lia.
Qed.

(** Slopes and degrees *)

Definition drawn (on : edge -> bool) x :=
  if xorb (reads 0 x "/") (match wire_at x with Some w => on w | None => false end) then Rising else Falling.
Definition among (l : list edge) w := holds (In w l).

Lemma drawn_ext on on' x : (forall w, wire_at x = Some w -> on w = on' w) -> drawn on x = drawn on' x.
Proof. unfold drawn. destruct (wire_at x); [intros ->|]; reflexivity. Qed.

Lemma drawn_near on u x : drawn on (near u x) = drawn (fun w => on (shift u w)) x.
Proof. unfold drawn. rewrite reads_near, wire_near. now destruct (wire_at x). Qed.

Definition hit (f : cell -> slope) (k : cell * slope) := Z.b2z (same (f (fst k)) (snd k)).
Definition deg f p := total (hit f) (corners p).

Lemma deg_ext f g p : (forall k, In k (corners p) -> f (fst k) = g (fst k)) -> deg f p = deg g p.
Proof. intro H. apply total_ext. intros k K. unfold hit. now rewrite H. Qed.

Lemma deg_near f u p : deg f (near u p) = deg (fun x => f (near u x)) p.
Proof. destruct p. unfold deg, hit, near. cbn [corners total fst snd]. now rewrite !Z.add_sub_assoc. Qed.

Lemma deg_drawn_near on u p : deg (drawn on) (near u p) = deg (drawn (fun w => on (shift u w))) p.
Proof. rewrite deg_near. apply deg_ext. intros. apply drawn_near. Qed.

Lemma count_touches on l : count (touches on) l = total (hit (drawn (among on))) l.
Proof.
  rewrite count_total. apply total_ext. intros [x s] _. unfold hit. f_equal. cbn [fst snd].
  change (same _ s) with (holds (slope_at on x = s)). apply holds_iff. unfold touches, towards. cbn [fst snd].
  split; [now intros (_ & E)%diagonal_injective | congruence].
Qed.

Definition gain w p := deg (drawn (among [w])) p - deg (drawn (among [])) p.

Lemma alters_gain w p : alters w p <-> gain w p <> 0.
Proof. unfold alters, gain, deg. rewrite !count_touches. lia. Qed.

Lemma alters_round w p : alters w p -> In w (wires_round p).
Proof.
  intros G%alters_gain. destruct (holdsP (In w (wires_round p))) as [|N]; auto. destruct G. apply Zeq_minus, deg_ext.
  intros k K. apply drawn_ext. intros v V. apply holds_iff. split; [intros [<-|[]]; apply N | easy].
  apply in_flat_map. exists k. unfold wires_at. rewrite V. simpl. auto.
Qed.

Lemma deg_linear p : exists l, incl l (wires_round p) /\
  forall on, deg (drawn on) p = deg (drawn (among [])) p + total (fun w => Z.b2z (on w) * gain w p) l.
Proof.
  set (l := without_repeats (wires_round p)). exists l.
  split; [intro; apply nodup_In|]. intro on.
  set (more w k := Z.b2z (on w) * (hit (drawn (among [w])) k - hit (drawn (among [])) k)).
  rewrite (total_ext _ (fun w => total (more w) (corners p)) l).
  2:{ intros w _. destruct p. unfold gain, deg, more. cbn [corners total]. ring. }
  rewrite total_swap. unfold deg. rewrite <- total_add. apply total_ext. intros k K. unfold more, hit, drawn.
  destruct (wire_at (fst k)) as [v|] eqn:V; [|rewrite (total_ext _ (fun _ => 0)), total_const; intros; lia].
  assert (I : holds (In v l) = true).
  { apply holds_true, nodup_In, in_flat_map. exists k. unfold wires_at. rewrite V. simpl. auto. }
  pose proof (total_one v l (NoDup_nodup _ _)) as One. rewrite I in One. change (among [] v) with false.
  set (h b := Z.b2z (same (if xorb (reads 0 (fst k) "/") b then Rising else Falling) (snd k))).
  change (h (on v) = h false + total (fun w => Z.b2z (on w) * (h (among [w] v) - h false)) l). clearbody h.
  rewrite (total_ext _ (fun w => Z.b2z (on v) * (h true - h false) * Z.b2z (holds (w = v)))), total_scale, One.
  - destruct (on v); cbn [Z.b2z]; lia.
  - intros w _. unfold among. rewrite (holds_iff (In v [w]) (w = v)) by (simpl; tauto).
    destruct (holdsP (w = v)) as [->|]; cbn [Z.b2z]; lia.
Qed.

Lemma deg_unaltered on on' p :
  (forall w, In w (wires_round p) -> alters w p -> on w = on' w) -> deg (drawn on) p = deg (drawn on') p.
Proof.
  intro H. destruct (deg_linear p) as (l & I & L). rewrite (L on), (L on'). f_equal. apply total_ext.
  intros w W%I. destruct (Z.eq_dec (gain w p) 0) as [->|G%alters_gain]; [lia | now rewrite H].
Qed.

Lemma vertex_near u : vertex u = near u (2, 2).
Proof. reflexivity. Qed.

(* A vertex counts its wires that are on. *)
Lemma deg_vertex on u : deg (drawn on) (vertex u) = total (fun w => Z.b2z (on w)) (around u).
Proof.
  rewrite vertex_near, deg_drawn_near, around_shift, total_map.
  change (fun x => Z.b2z (on (shift u x))) with (fun x => Z.b2z ((fun w => on (shift u w)) x)).
  generalize (fun w => on (shift u w)). intro f. unfold deg, hit, drawn. cbn [corners total fst snd].
  repeat match goal with |- context [wire_at ?x] =>
    let w := eval vm_compute in (wire_at x) in change (wire_at x) with w;
    let b := eval vm_compute in (reads 0 x "/") in change (reads 0 x "/") with b end.
  cbn. now destruct (f _), (f _), (f _), (f _).
Qed.

Lemma stub_near a u : stub (after a u) = (near u (fst (stub (after a (0, 0)))), snd (stub (after a (0, 0)))).
Proof.
  unfold stub. destruct a; cbn [after move fst snd]; [rewrite !Z.eqb_refl; reflexivity|].
  destruct (Z.eqb_spec (fst u) (fst u + 1)); [lia|]. cbn [Z.eqb Z.add fst snd]. f_equal. same_place.
Qed.

Lemma stub_wire a u : wire_at (fst (stub (after a u))) = Some (after a u).
Proof.
  rewrite stub_near. cbn [fst]. rewrite wire_near. rewrite <- (plus_0 u) at 2. rewrite <- shift_after. now destruct a.
Qed.

Lemma stub_drawn on a u : same (drawn on (fst (stub (after a u)))) (snd (stub (after a u))) = on (after a u).
Proof.
  unfold drawn. rewrite stub_wire, stub_near. cbn [fst snd]. rewrite reads_near. now destruct (on _), a.
Qed.
