(* Branching on clues finds every way to settle them, and groups that lie apart settle separately. *)
From Lemmata Require Export SlantAlgorithms SlantForests SlantDrawings.
From Lemmata Require Import SlantProofs.

Lemma touching_kept rows cols d d' p : incl d d' -> partial rows cols d' ->
  (forall j, In j (cells_at rows cols p) -> filled d (fst j)) -> touching d p = touching d' p.
Proof.
  intros I P F. rewrite !(touching_cells rows cols) by eauto using partial_incl. apply total_ext.
  intros j J%F%filled_at.
  f_equal. apply holds_iff. pose proof (one_way _ _ _ j P). pose proof (I (towards j)). pose proof (I (away j)).
  tauto.
Qed.

Lemma few_ways l n : size l <= 4 -> size (ways l n) <= 6.
Proof.
  assert (Binomial : forall (l m : list (cell * slope)) n, length l = length m -> size (ways l n) = size (ways m n)).
  { clear. induction l as [|j l IH]; intros [|k m] n [=]; trivial. cbn [ways].
    now rewrite !size_app, !size_map, !(IH m). }
  assert (Zero : forall l n, ~ 0 <= n <= size l -> size (ways l n) = 0).
  { clear. induction l as [|j l IH]; intro n; cbn [ways]; [destruct (Z.eqb_spec n 0); cbn; lia|].
    rewrite size_cons, size_app, !size_map. pose proof (size_nonneg l). intro. rewrite !IH; lia. }
  intro L. destruct (holdsP (0 <= n <= size l)); [|now rewrite Zero].
  rewrite (Binomial l (map (fun _ => (0, 0, Falling)) (range (size l)))).
  - assert (A : In (size l) (range 5) /\ In n (range 5)) by (rewrite !range_In; lia). destruct A as (A & B).
    revert n B a. generalize dependent (size l). intros m _ M n N _. revert m M n N.
    now apply holds_true with (D := _).
  - unfold range, size. now rewrite !length_map, length_seq, Nat2Z.id.
Qed.

Lemma ways_sound rows cols l : forall n w, In w (ways l n) ->
  (forall j, In j l -> filled w (fst j)) /\ (forall e, In e w -> exists j, In j l /\ (e = towards j \/ e = away j)) /\
  forall d, incl w d -> partial rows cols d -> total (fun k => Z.b2z (holds (In (towards k) d))) l = n.
Proof.
  induction l as [|j l IH]; intros n w; cbn [ways total]; [destruct (Z.eqb_spec n 0); [now intros [<-|[]] | easy]|].
  intros [(v & <- & (F & O & T)%IH)%in_map_iff|(v & <- & (F & O & T)%IH)%in_map_iff]%in_app_or; (split; [|split]).
  1,4: intros k [<-|K%F]; [apply filled_at; simpl; auto | revert K; apply filled_incl, incl_tl, incl_refl].
  1,3: intros e [<-|(k & K & E)%O]; [exists j | exists k]; simpl; auto.
  all: intros d (J & I)%incl_cons_inv P; rewrite (T d I P); pose proof (one_way _ _ _ j P); case_holds; cbn [Z.b2z];
    tauto || lia.
Qed.

Lemma ways_complete d l : (forall j, In j l -> filled d (fst j)) ->
  exists w, In w (ways l (total (fun k => Z.b2z (holds (In (towards k) d))) l)) /\ incl w d.
Proof.
  induction l as [|j l IH]; intro F; [exists []; split; [now left | easy]|].
  destruct IH as (w & W & I); [intros; apply F; now right|]. specialize (F j (or_introl eq_refl)).
  rewrite filled_at in F.
  cbn [ways total]. destruct (holdsP (In (towards j) d)); [exists (towards j :: w) | exists (away j :: w)];
    (split; [apply in_or_app; cbn [Z.b2z] | apply incl_cons; tauto]); [left; rewrite Z.add_simpl_l | right];
      now apply in_map.
Qed.

Lemma table_complete rows cols full clues : solves rows cols clues full ->
  forall d, incl d full -> exists part, In part (table rows cols d clues).
Proof.
  intros ((P & F & A) & M). induction clues as [|k later IH]; intros d I; [exists d; now left|].
  destruct (ways_complete full (cells_at rows cols (fst k))) as (w & W & J); [intros j (_ & X)%cells_at_In; auto|].
  rewrite <- touching_cells, M in W by (simpl; auto). pose proof (incl_app J I) as K.
  destruct (IH (fun j H => M j (or_intror H)) _ K) as (part & T). exists part. apply in_flat_map. exists w.
  split; auto.
  case_holds; auto. exfalso. eauto using partial_incl, acyclic_incl.
Qed.

Definition next_to (p q : cell) := -1 <= fst p - fst q <= 1 /\ -1 <= snd p - snd q <= 1.
Definition close (clues : list (cell * Z)) (e : edge) :=
  exists k, In k clues /\ next_to (fst e) (fst k) /\ next_to (snd e) (fst k).

Lemma table_sound rows cols clues :
  forall d part, partial rows cols d -> acyclic d -> In part (table rows cols d clues) ->
  incl d part /\ settles rows cols clues part /\ forall e, In e part -> In e d \/ close clues e.
Proof.
  induction clues as [|k later IH]; intros d part P A; cbn [table].
  { intros [<-|[]]. split; [apply incl_refl|]. split; [now split|auto]. }
  intros (w & (F & O & T)%(ways_sound rows cols) & I)%in_flat_map. revert I. case_holds; [|easy].
  destruct a as (P' & A').
  intros ((W & D)%incl_app_inv & (P2 & A2 & F2 & M2) & C)%IH; auto.
  split; [|split; [split; [|split; [|split]]|]]; auto.
  - intros j [<-|J]; eauto using filled_incl.
  - intros j [<-|J]; auto. rewrite (touching_cells _ _ _ _ P2). auto.
  - intros e [[(j & (J & _)%cells_at_In & E)%O|]%in_app_or|(i & ? & ?)]%C; auto; right.
    + exists k. split; [now left|]. unfold next_to. clear - J E. destruct (fst k).
      destruct J as [<-|[<-|[<-|[<-|[]]]]], E as [-> | ->]; cbn [towards away diagonal other fst snd]; lia.
    + exists i. simpl; auto.
Qed.

Lemma groups_settle rows cols groups parts : Forall2 (fun g part => In part (table rows cols [] g)) groups parts ->
  apart groups = true -> settles rows cols (concat groups) (concat parts) /\
  forall e, In e (concat parts) -> close (concat groups) e.
Proof.
  induction 1 as [|g part groups parts T _ IH]; [now repeat split|]. cbn [apart concat].
  intros (Far%holds_true & ((P' & A' & F' & M') & C')%IH)%andb_prop.
  apply table_sound in T as (_ & (P & A & F & M) & C); [|now repeat split|easy].
  assert (In1 : forall e, In e part -> close g e) by now intros e [[]|]%C.
  assert (Both : partial rows cols (part ++ concat parts)).
  { assert (Cross : forall x s, In (diagonal x s) part -> ~ In (diagonal x (other s)) (concat parts)).
    { intros [r c] s (j & J & ?)%In1 (k & K & ?)%C'. specialize (Far j J k K).
      unfold far, next_to in *. destruct s; cbn [diagonal other fst snd] in *; lia. }
    split; [intros e [E|E]%in_app_or; [now apply P | now apply P']|]. intros x X. rewrite !in_app_iff.
    pose proof (proj2 P x X). pose proof (proj2 P' x X). pose proof (Cross x Falling). pose proof (Cross x Rising).
    tauto. }
  pose proof (incl_appl (concat parts) (incl_refl part)) as L.
  pose proof (incl_appr part (incl_refl (concat parts))) as R.
  split; [split; [|split; [|split]]|]; auto.
  - apply (acyclic_apart (fun p => exists j, In j g /\ next_to p (fst j))); auto;
      [intros e (j & ? & ? & ?)%In1; split; now exists j|].
    intros e (k & K & ?)%C'. split; intros (j & J & ?); specialize (Far j J k K); unfold far, next_to in *; lia.
  - intros k [K|K]%in_app_or j J; eauto using filled_incl.
  - intros k [K|K]%in_app_or; [rewrite <- (M k K) | rewrite <- (M' k K)]; symmetry; eauto using touching_kept.
  - intros e [(j & ? & ?)%In1|(j & ? & ?)%C']%in_app_or; exists j; auto using in_or_app.
Qed.
