(* Filled boards as functions, and what does not depend on how a set of diagonals is listed. *)
From Lemmata Require Export SlantLists.
From Lemmata Require Import SlantProofs.

Definition draw rows cols (f : cell -> slope) := map (fun x => diagonal x (f x)) (cells rows cols).

Section Draw.
  Variables (rows cols : Z) (f : cell -> slope).

  Lemma draw_In x s : In (diagonal x s) (draw rows cols f) <-> on_grid rows cols x /\ f x = s.
  Proof.
    unfold draw. rewrite in_map_iff, <- cells_In.
    split; [now intros (y & (-> & E)%diagonal_injective & Y) | intros (X & <-); eauto].
  Qed.

  Lemma draw_NoDup : NoDup (draw rows cols f).
  Proof. apply NoDup_map_on, cells_NoDup. now intros x y _ _ (E & _)%diagonal_injective. Qed.

  Lemma draw_full : partial rows cols (draw rows cols f) /\ forall x, In x (cells rows cols) ->
    filled (draw rows cols f) x.
  Proof.
    split; [split|].
    - intros e (x & <- & X)%in_map_iff. exists x. split; auto. apply filled_iff. exists (f x). now left.
    - intros x _. rewrite !draw_In. intuition congruence.
    - intros x X%cells_In. apply filled_iff. exists (f x). now apply draw_In.
  Qed.
End Draw.

Lemma meets_same clues d d' : same_set d d' -> meets clues d -> meets clues d'.
Proof.
  intros (I & J) M k <-%M. unfold touching. rewrite !count_total. apply total_ext. intros. f_equal. apply holds_iff.
  split; auto.
Qed.

Lemma partial_incl rows cols d d' : incl d d' -> partial rows cols d' -> partial rows cols d.
Proof. intros I (Only & One). split; auto. intros x X (F & R). apply (One x); auto. Qed.

Lemma filled_incl d d' x : incl d d' -> filled d x -> filled d' x.
Proof. unfold filled. intuition. Qed.

Lemma cells_at_In rows cols p k : In k (cells_at rows cols p) <-> In k (corners p) /\ In (fst k) (cells rows cols).
Proof. unfold cells_at. now rewrite select_In, cells_In. Qed.

Lemma touching_cells rows cols d p : partial rows cols d ->
  touching d p = total (fun k => Z.b2z (holds (In (towards k) d))) (cells_at rows cols p).
Proof.
  intro P. unfold touching, cells_at. rewrite count_total, total_select. apply total_ext. intros k _.
  destruct (holdsP (In (towards k) d)) as [I|]; case_holds; trivial.
  now destruct (is_diagonal _ _ _ P _ I) as (x & s & (<- & _)%diagonal_injective & X%cells_In).
Qed.

Lemma filled_at d k : filled d (fst k) <-> In (towards k) d \/ In (away k) d.
Proof. unfold filled, towards, away. destruct (snd k); simpl; tauto. Qed.

Lemma one_way rows cols d k : partial rows cols d -> In (towards k) d -> ~ In (away k) d.
Proof. intro P. apply (never_both _ _ _ P). Qed.

Lemma size_cells_at rows cols p : size (cells_at rows cols p) <= 4.
Proof.
  unfold cells_at. rewrite size_select, count_total. destruct p. cbn [corners total]. repeat destruct (holds _); easy.
Qed.
