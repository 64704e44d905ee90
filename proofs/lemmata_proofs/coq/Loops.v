(* What follows from being a loop. *)
From Lemmata Require Export Cells.

Lemma visits_In (d : list edge) x : visits d x <-> exists y, In (x, y) d.
Proof.
  unfold visits. rewrite in_map_iff. split; [intros ([] & <- & ?) | intros (y & ?); exists (x, y)];
    eauto.
Qed.

Lemma heads_In (d : list edge) y : In y (map snd d) <-> exists x, In (x, y) d.
Proof. rewrite in_map_iff. split; [intros ([] & <- & ?) | intros (x & ?); exists (x, y)]; eauto. Qed.

Definition next (d : list edge) x := lookup x d x.
Definition prev (d : list edge) x := next (map flip d) x.

Section Loop.
  Context {r c : Z} {d : list edge} (L : loop r c d).

  Lemma arc_visits x y : In (x, y) d -> visits d x /\ visits d y.
  Proof. intro I. split; [apply visits_In; eauto | now apply L in I]. Qed.

  Lemma visits_on_grid x : visits d x -> on_grid r c x.
  Proof. now intros (y & I%L)%visits_In. Qed.

  Lemma arc_beside x y : In (x, y) d -> In y (beside x).
  Proof. now intros I%L. Qed.

  Lemma arc_one_way x y : In (x, y) d -> ~ In (y, x) d.
  Proof. now intros I%L. Qed.

  Lemma arc_injective x y x' y' : In (x, y) d -> In (x', y') d -> x = x' <-> y = y'.
  Proof. intros (_ & _ & _ & _ & _ & I)%L J. apply (I _ J). Qed.

  Lemma next_arc x : visits d x -> In (x, next d x) d.
  Proof. unfold next. now destruct (lookup_cases x d x). Qed.

  Lemma prev_arc x : visits d x -> In (prev d x, x) d.
  Proof.
    intros (y & (_ & _ & _ & _ & I & _)%L)%visits_In. unfold prev, next.
    destruct (lookup_cases x (map flip d) x) as [([] & [= -> <-] & ?)%in_map_iff|(_ & [])]; auto.
    now rewrite map_map.
  Qed.

  Lemma next_is x y : In (x, y) d -> next d x = y.
  Proof. intro I. now apply (arc_injective x _ x y (next_arc x (proj1 (arc_visits x y I))) I). Qed.

  Lemma prev_is x y : In (x, y) d -> prev d y = x.
  Proof. intro I. now apply (arc_injective _ y x y (prev_arc y (proj2 (arc_visits x y I))) I). Qed.

  Lemma next_visits x : visits d x -> visits d (next d x).
  Proof. now intros []%next_arc%arc_visits. Qed.

  Lemma prev_visits x : visits d x -> visits d (prev d x).
  Proof. now intros []%prev_arc%arc_visits. Qed.

  Lemma linked_cases x y : linked d x y <-> visits d x /\ (y = prev d x \/ y = next d x).
  Proof.
    split.
    - intros [I|I]; pose proof (arc_visits _ _ I); [apply next_is in I | apply prev_is in I]; intuition.
    - intros (V & [->| ->]); [right; now apply prev_arc | left; now apply next_arc].
  Qed.

  Lemma prev_not_next x : visits d x -> prev d x <> next d x.
  Proof. intros V E. apply (arc_one_way _ _ (next_arc x V)). rewrite <- E. now apply prev_arc. Qed.

  Lemma loop_visits : exists x, visits d x.
  Proof. destruct L as (N & _). destruct d as [|a]; [easy|]. exists (fst a). now left. Qed.

  (* The loop enters a set as often as it leaves it. *)
  Lemma balanced (P : cell -> Prop) {D : forall x, Dec (P x)} :
    count (fun a => ~ P (fst a) /\ P (snd a)) (unique d) = count (fun a => P (fst a) /\
      ~ P (snd a)) (unique d).
  Proof.
    assert (E : count P (map fst (unique d)) = count P (map snd (unique d))).
    { assert (NoDup (map fst (unique d)) /\ NoDup (map snd (unique d))) as (F & S).
      { split; (apply NoDup_map_on; [|apply unique_NoDup]);
          intros [x y] [x' y'] I%in_unique J%in_unique E;
          pose proof (arc_injective _ _ _ _ I J); simpl in E; f_equal; tauto. }
      apply Z.le_antisymm; apply count_at_least; auto using select_NoDup;
        intros x ((a & <- & I%in_unique%L)%in_map_iff & H)%select_In; split; auto;
        [assert (J : In (fst a) (map snd d)) by apply I
          | assert (J : In (snd a) (map fst d)) by apply I];
        revert J; apply incl_map; intro; apply unique_In. }
    enough (forall l : list edge, count (fun a => ~ P (fst a) /\ P (snd a)) l + count P (map fst l) =
                      count (fun a => P (fst a) /\ ~ P (snd a)) l + count P (map snd l)) as K
      by (specialize (K (unique d)); lia).
    induction l as [|a l IH]; [easy|]. cbn [map]. rewrite !count_cons.
    destruct (holdsP (P (fst a))), (holdsP (P (snd a))), (holdsP (~ P (fst a) /\ P (snd a))),
      (holdsP (P (fst a) /\ ~ P (snd a))); cbn [Z.b2z]; try tauto; lia.
  Qed.

  (* A set that the loop never enters holds all of it or none. *)
  Lemma never_entered (P : cell -> Prop) {D : forall x, Dec (P x)} :
    (forall x y, In (x, y) d -> P y -> P x) -> forall x y, visits d x -> visits d y -> P x -> P y.
  Proof.
    intros H x y X Y. apply (connected_keeps P d); [|now apply L]. intros [u v] I. simpl.
    split; [|now apply H]. intro U. destruct (decide (P v)) as [|V]; auto.
    assert (C : 0 < count (fun a => P (fst a) /\ ~ P (snd a)) (unique d))
      by (apply count_positive; exists (u, v); now rewrite unique_In).
    rewrite <- balanced in C. apply count_positive in C as ([] & J%in_unique & N & Q). destruct N.
    eauto.
  Qed.
End Loop.
