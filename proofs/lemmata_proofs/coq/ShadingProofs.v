(* With no wall, the rule on lengths asks nothing. *)
From Lemmata Require Import Shading Loops.

Theorem shading_repaired : Shading.shading_repaired.
Proof.
  intros r c vertices d Within.
  assert (White : forall x, shaded (square_at (shaded_board r c vertices) x) = false <-> In x vertices)
    by (intro x; cbn [square_at shaded_board]; now destruct (holdsP (In x vertices))).
  unfold tours, rules. setoid_rewrite White. setoid_rewrite cells_In. cbn [rows cols wall shaded_board].
  split.
  - intros (L & All & Only). do 2 (split; [auto|]); [|easy]. intros x _. split; auto.
    now intros (y & I%Only)%visits_In.
  - intros (L & R & _). split; auto. split; [intros x X; apply R; auto|].
    intros [x y] (V & _)%(arc_visits L). apply R; auto. now apply (visits_on_grid L).
Qed.
